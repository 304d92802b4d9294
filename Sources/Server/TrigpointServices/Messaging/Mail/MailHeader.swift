import Foundation
import TrigpointAPI
import TrigpointCommon

/// An encoded mail header. Any input becomes printable ASCII in short lines, so it cannot inject another header.
struct MailHeader: Sendable {
    let encoded: String

    private init(_ name: StaticString, _ pieces: [String]) { encoded = "\(name): " + pieces.joined(separator: "\r\n ") }

    static let automatic = MailHeader("Auto-Submitted", ["auto-generated"])

    /// The headers for unsubscribing with one click (RFC 8058).
    static func unsubscribing(at url: String) -> [MailHeader] {
        guard url.isPrintableASCII else { return [] }
        return [
            MailHeader("List-Unsubscribe", ["<\(url)>"]),
            MailHeader("List-Unsubscribe-Post", ["List-Unsubscribe=One-Click"]),
        ]
    }

    static func subject(_ text: String) -> MailHeader {
        MailHeader("Subject", isPlain(text) ? [text] : encodedWords(text))
    }

    static func from(_ address: MailAddress, named name: String) -> MailHeader {
        let isQuotable = isPlain(name) && !name.unicodeScalars.contains { $0.isOne(of: "\"\\") }
        return MailHeader("From", (isQuotable ? ["\"\(name)\""] : encodedWords(name)) + ["<\(address)>"])
    }

    static func to(_ addresses: [MailAddress]) -> MailHeader {
        MailHeader("To", addresses.dropLast().map { "\($0)," } + addresses.suffix(1).map(\.description))
    }

    static func replyTo(_ address: MailAddress) -> MailHeader { MailHeader("Reply-To", [address.description]) }

    static func messageID(_ id: Mail.ID, from sender: MailAddress) -> MailHeader {
        MailHeader("Message-ID", ["<\(id)@\(sender.domain)>"])
    }

    static func date(_ moment: Timestamp) -> MailHeader {
        let formatter = DateFormatter()
        (formatter.locale, formatter.timeZone) = (Locale(identifier: "en_US_POSIX"), .gmt)
        formatter.dateFormat = "EEE, d MMM yyyy HH:mm:ss Z"
        return MailHeader("Date", [formatter.string(from: moment.date)])
    }

    /// Returns a `Content-Disposition` header. A long or unusual name is percent-encoded and split, as in RFC 2231.
    static func attachment(named name: String) -> MailHeader {
        func isSafe(_ scalar: Unicode.Scalar) -> Bool { scalar.isASCII && scalar.startsWord || scalar.isOne(of: "._-") }
        if isPlain(name), name.unicodeScalars.allSatisfy(isSafe) {
            return MailHeader("Content-Disposition", ["attachment;", "filename=\"\(name)\""])
        }
        let pieces = name.pieces(ofAtMost: 17).enumerated().map { index, piece in
            let escaped = piece.utf8.map {
                isSafe(.init($0)) ? String(Unicode.Scalar($0)) : String(format: "%%%02X", $0)
            }
            return "filename*\(index)*=\(index == 0 ? "UTF-8''" : "")\(escaped.joined())"
        }
        return MailHeader("Content-Disposition", [(["attachment"] + pieces).joined(separator: ";\r\n ")])
    }

    /// Whether the text needs no encoding. Text that contains "=?" does, because a mail client would try to decode it.
    private static func isPlain(_ text: String) -> Bool {
        text.utf8.count <= 64 && text.isPrintableASCII && !text.contains("=?")
    }

    /// Encodes text as RFC 2047 words. A line may have 76 characters, and a character must not be split across words.
    private static func encodedWords(_ text: String) -> [String] {
        text.pieces(ofAtMost: 39).map { "=?UTF-8?B?\(Data($0.utf8).base64EncodedString())?=" }
    }
}

extension String {
    fileprivate func pieces(ofAtMost byteCount: Int) -> [String] {
        var pieces = [""]
        for scalar in unicodeScalars {
            if pieces[pieces.count - 1].utf8.count + scalar.utf8.count > byteCount { pieces.append("") }
            pieces[pieces.count - 1].unicodeScalars.append(scalar)
        }
        return pieces
    }
}
