import Database
import TrigpointAPI
import TrigpointCommon

extension PageRequest {
    /// Returns a condition for the rows after the cursor, in a list that is sorted by descending key.
    package func isBelowCursor(_ key: SQL) throws(Problem) -> SQL {
        guard let last = try cursorNumbers(count: 1) else { return "TRUE" }
        return "\(key) < \(last[0])"
    }

}
