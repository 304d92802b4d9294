/// An e-mail address that is safe to use unescaped in an SMTP command or a header: ASCII, with nothing to quote.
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
