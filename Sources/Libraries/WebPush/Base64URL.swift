import Foundation

extension [UInt8] {
    /// Decodes base64url, with or without padding.
    init?(base64URL text: String) {
        let digits = text.replacing("-", with: "+").replacing("_", with: "/").replacing("=", with: "")
        guard let data = Data(base64Encoded: digits + String(repeating: "=", count: -digits.utf8.count & 3)) else {
            return nil
        }
        self.init(data)
    }

    var base64URL: String {
        Data(self).base64EncodedString().replacing("+", with: "-").replacing("/", with: "_").replacing("=", with: "")
    }
}
