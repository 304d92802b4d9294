import Foundation
import HTML
import QRCode

/// Renders a link as a QR code beside its explanation. The image is inline, so a secret in it reaches no cache.
func qrCodeBlock(_ link: String, label: String, @HTMLBuilder explanation: () -> HTML) -> HTML {
    Tag.div("scannable") {
        if let code = QRCode(link) {
            Tag.img(.src(base64SVG: Data(code.svg.utf8).base64EncodedString()), .alt(label), .width(224), .height(224))
        }
        Tag.div(content: explanation)
    }
}

func steps(_ lines: [String]) -> HTML { Tag.ol("steps") { for line in lines { Tag.li { line } } } }
