import Database
import TrigpointAPI

extension Connection {
    func lastReviews(ofReports keys: [Int64]) throws -> [Int64: Review] { [:] }
}
