/// An address that can stand in an SMTP command and in a header as it is: ASCII, with nothing that needs quoting.
struct MailAddress: Hashable, Sendable, LosslessStringConvertible {
    let description: String

    init?(_ text: String) {
        let form = /[A-Za-z0-9_+'=&#~\/-]+(\.[A-Za-z0-9_+'=&#~\/-]+)*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*/
        guard text.utf8.count <= 254, text.wholeMatch(of: form.matchingSemantics(.unicodeScalar)) != nil else {
            return nil
        }
        description = text
    }

    var domain: Substring { description.drop { $0 != "@" }.dropFirst() }
}
