import Database
import TrigpointAPI
import TrigpointCommon

extension PageRequest {
    /// For a list that runs from the highest key down: a condition for the rows that earlier pages did not have.
    package func isBelowCursor(_ key: SQL) throws(Problem) -> SQL {
        guard let last = try cursorNumbers(count: 1) else { return "TRUE" }
        return "\(key) < \(last[0])"
    }

}
