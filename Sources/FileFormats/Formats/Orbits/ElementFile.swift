import Foundation
import TrigpointCore

/// A file of orbital element sets: TLEs, or Orbit Mean-Elements Messages (OMM) as CSV.
public enum ElementFile {
    public static func sets(in file: [UInt8]) throws(FormatError) -> [ElementSet] {
        // The heading MEAN_MOTION, which no TLE has.
        if String(decoding: file.prefix(16_000), as: UTF8.self).ommKeyword.contains("MEANMOTION") {
            return try OMMTable.sets(in: file)
        }
        do { return try ElementSet.all(in: file) } catch {
            throw FormatError(file.contains(0) ? "The file is not UTF-8 text. Save it as that." : error.description)
        }
    }
}

extension String {
    /// The text's letters in upper case, so that `Mean motion` and `MEAN_MOTION` are the same heading.
    var ommKeyword: String { uppercased().filter(\.isLetter) }
}
