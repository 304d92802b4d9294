import TrigpointAPI

@testable import TrigpointServer

extension Rule {
    static let formPages: [Rule] = []
}
