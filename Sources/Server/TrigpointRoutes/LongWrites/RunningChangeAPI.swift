import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addRunningChangeAPI(_ longWrites: LongWrites) {
        add(API.runningChanges) { try await longWrites.running($0.page, as: $0.caller) }
    }
}
