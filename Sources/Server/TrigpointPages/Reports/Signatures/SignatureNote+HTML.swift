import HTML
import TrigpointAPI
import TrigpointServices

extension SignatureNote {
    var html: HTML {
        Tag.p("signature", .data("status", signature.status.description)) {
            Tag.strong { wording.headline }
            Tag.span { wording.explanation }
        }
    }

}
