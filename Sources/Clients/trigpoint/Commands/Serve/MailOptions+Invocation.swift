import CommandLineSupport
import Foundation
import TrigpointCommon
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

extension Option {
    static let mail: [Option] = [
        .smtpURL, .mailFrom, .smtpUser, .smtpPasswordFile, .smtpPassword, .smtpCAFile, .smtpTLS, .maxAttachmentBytes,
    ]

    fileprivate static let smtpURL = Option(
        "smtp-url", value: "URL", "Send e-mail through this server: smtp://HOST:587 or smtps://HOST:465.")
    fileprivate static let mailFrom = Option("mail-from", value: "ADDRESS", "The sender of that e-mail.")
    fileprivate static let smtpUser = Option("smtp-user", value: "NAME", "The user name at the SMTP server.")
    fileprivate static let smtpPasswordFile = Option(
        "smtp-password-file", value: "FILE", "A file whose first line is that user's password.")
    fileprivate static let smtpPassword = Option(
        "smtp-password", value: "TEXT", "The password itself. Use the variable: others can read a command line.")
    fileprivate static let smtpCAFile = Option(
        "smtp-ca-file", value: "FILE", "The authorities to trust for the SMTP server, instead of the system's.")
    fileprivate static let smtpTLS = Option(
        "smtp-tls", value: "required|off", "Unless given, TLS is required of any SMTP server but one on loopback.")
    fileprivate static let maxAttachmentBytes = Option(
        "max-attachment-bytes", value: "N", "Photos that are larger than this together are mailed as a link.",
        default: "\(MailOptions.defaultMaxAttachmentBytes)")
}

extension Invocation {
    /// Returns the mail options, or nil if no SMTP server is given.
    func mailOptions(publicHost: String?) throws -> MailOptions? {
        guard let url = text(.smtpURL) else { return nil }
        guard let sender = text(.mailFrom) else { throw usageError("give --mail-from with --smtp-url") }
        let requiresTLS = try value(.smtpTLS, mustBe: "required or off") { ["required": true, "off": false][$0] }
        let authorityFile = text(.smtpCAFile)
        if let authorityFile { _ = try contents(of: authorityFile) }
        do {
            var options = try MailOptions(
                url: url, sender: sender, login: smtpLogin(), authorityFile: authorityFile, requiresTLS: requiresTLS,
                publicHost: publicHost)
            options.maxAttachmentBytes =
                try number(.maxAttachmentBytes, in: 0...1_000_000_000) ?? options.maxAttachmentBytes
            return options
        } catch let error as MailOptions.Invalid {
            throw usageError(error.description)
        }
    }

    private func smtpLogin() throws -> (user: String, password: String)? {
        switch (text(.smtpUser), text(.smtpPassword), text(.smtpPasswordFile)) {
        case (nil, nil, nil): nil
        case (let user?, let password?, nil): (user, password)
        case (let user?, nil, let file?): (user, String(try contents(of: file).prefix { !$0.isNewline }))
        default: throw usageError("give --smtp-user with either --smtp-password-file or --smtp-password")
        }
    }

    private func contents(of file: String) throws -> String {
        guard let text = try? String(contentsOfFile: file, encoding: .utf8), !text.isEmpty else {
            throw Failure("\(file) is empty or cannot be read")
        }
        return text
    }
}
