import HTML
import TrigpointAPI
import TrigpointCommon

/// A photo's annotation marks, as an SVG to lay over the photo.
struct AnnotationOverlay {
    private let marks: [Mark]
    private let sheet: AnnotationLayout

    init(_ photo: Photo) { self.init(photo.annotations?.marks ?? [], width: photo.width, height: photo.height) }

    init(_ marks: [Mark], width: Int, height: Int) {
        (self.marks, sheet) = (marks, AnnotationLayout(photoWidth: Double(width), photoHeight: Double(height)))
    }

    var html: HTML {
        SVG.svg(
            "marks", .viewBox(width: sheet.width, height: sheet.height), .role("group"),
            .aria("label", localized("Marks"))
        ) {
            for mark in marks {
                SVG.group(.data("colour", mark.colour.description), .role("img"), .aria("label", mark.spokenName)) {
                    shape(mark)
                }
            }
        }
    }

    @HTMLBuilder private func shape(_ mark: Mark) -> HTML {
        let start = sheet.spot(x: mark.at.x, y: mark.at.y)
        if let end = mark.to.map({ sheet.spot(x: $0.x, y: $0.y) }) {
            let line =
                mark.kind == .arrow
                ? AnnotationLayout.arrow(from: start, to: end) : AnnotationLayout.box(from: start, to: end)
            let outline = "M" + line.map { "\($0.x) \($0.y)" }.joined(separator: " ")
            // A dark outline keeps every colour visible on any photo.
            SVG.path("edge", .pathData(outline))
            SVG.path(.pathData(outline))
        } else {
            let label = sheet.label(ofLength: mark.text?.unicodeScalars.count ?? 0, at: start)
            SVG.text(
                .x(label.anchor.x), .y(label.anchor.y), .fontSize(label.size),
                .textAnchor(label.endsAtAnchor ? "end" : "start")
            ) { mark.text ?? "" }
        }
    }
}
