import Foundation
import TrigpointAPI
import TrigpointCommon

/// A validated request to send mail. Repeated reports and recipients count once.
struct ValidMail: Sendable {
    let id: Mail.ID
    let reports: [Report.ID]
    let recipients: [MailAddress]
    let subject: String
    let message: String
    /// Nil sends the originals.
    let style: CopyStyle?

    init(_ request: MailRequest) throws(Problem) {
        id = request.id ?? Mail.ID()
        reports = try ReportSelection(validating: request.reports, as: "reports").ids
        style = CopyStyle(stamp: request.stamp, marks: request.marks)
        guard (1...MailRequest.maxRecipients).contains(request.recipients.count) else {
            throw .invalid("recipients", "must hold from 1 to \(MailRequest.maxRecipients) addresses")
        }
        var (addresses, seen) = ([MailAddress](), Set<String>())
        for text in request.recipients {
            guard let address = MailAddress(text.trimmingCharacters(in: .whitespaces)) else {
                throw .invalid("recipients", .notAnAddress(inList: text))
            }
            if seen.insert(address.description.lowercased()).inserted { addresses.append(address) }
        }
        recipients = addresses
        subject = try request.subject.validLine("subject", maxLength: TextLimit.title, required: true)
        message = try (request.message ?? "").validText("message", maxLength: TextLimit.text)
    }

    func hasContent(theSameAs mail: Mail) -> Bool {
        (reports, recipients.map(\.description), subject, message)
            == (mail.reports, mail.recipients.map(\.address), mail.subject, mail.message)
    }
}
