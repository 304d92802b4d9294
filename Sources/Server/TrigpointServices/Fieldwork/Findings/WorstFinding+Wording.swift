import TrigpointAPI
import TrigpointCommon

extension WorstFinding {
    /// The summary in the present language. It is stored in English, so its phrase has to be recognised again.
    package var shownSummary: String {
        if let match = summary.wholeMatch(of: /(\d.*) away/) { return localized("\(match.1) away") }
        if let match = summary.wholeMatch(of: /(\d.*) outside the parcel/) {
            return localized("\(match.1) outside the parcel")
        }
        if let match = summary.wholeMatch(of: /(\d.*) not recorded/) { return localized("\(match.1) not recorded") }
        if let match = summary.wholeMatch(of: /Covers (.+) of the parcel/) {
            return localized("Covers \(match.1) of the parcel")
        }
        return localized(Phrase(stringLiteral: summary))
    }
}
