import Foundation
import HTML
import TrigpointAPI

/// A photo's marks as a drawing to lay over it, in units of a thousandth of its longer side.
///
/// The editor's `web/shared/mark-shapes.ts` draws a mark while it moves. A browser test holds the two alike.
struct Overlay {
    private typealias Spot = (x: Int, y: Int)

    private let marks: [Mark]
    private let width, height: Int

    init(_ photo: Photo) {
        let scale = 1000 / Double(max(photo.width, photo.height, 1))
        width = max(Self.whole(Double(photo.width) * scale), 1)
        height = max(Self.whole(Double(photo.height) * scale), 1)
        marks = photo.annotations?.marks ?? []
    }

    var html: HTML {
        SVG.svg("marks", .viewBox(width: width, height: height), .role("group"), .aria("label", "Marks")) {
            for mark in marks {
                let name = "\(mark.colour) \(mark.kind)" + (mark.text.map { ": \($0)" } ?? "")
                SVG.group(.data("colour", mark.colour.description), .role("img"), .aria("label", name)) { shape(mark) }
            }
        }
    }

    @HTMLBuilder private func shape(_ mark: Mark) -> HTML {
        if let to = mark.to {
            let outline = mark.kind == .arrow ? arrow(spot(mark.at), spot(to)) : box(spot(mark.at), spot(to))
            // A dark edge makes every colour show on every photo.
            SVG.path("edge", .pathData(outline))
            SVG.path(.pathData(outline))
        } else {
            label(mark.text ?? "", at: spot(mark.at))
        }
    }

    private func arrow(_ tail: Spot, _ tip: Spot) -> String {
        let back = atan2(Double(tail.y - tip.y), Double(tail.x - tip.x))
        let barbs = [back - 0.5, back + 0.5].map {
            "\(tip.x + Self.whole(36 * cos($0))) \(tip.y + Self.whole(36 * sin($0)))"
        }
        return "M\(tail.x) \(tail.y)L\(tip.x) \(tip.y)M\(barbs[0])L\(tip.x) \(tip.y)L\(barbs[1])"
    }

    private func box(_ corner: Spot, _ opposite: Spot) -> String {
        "M\(corner.x) \(corner.y)H\(opposite.x)V\(opposite.y)H\(corner.x)Z"
    }

    /// Runs towards the side that has more room, and shrinks to fit there.
    private func label(_ text: String, at spot: Spot) -> HTML {
        let room = max(spot.x, width - spot.x)
        let size = min(max(room * 10 / (max(text.unicodeScalars.count, 1) * 6), 12), 40)
        return SVG.text(
            .x(spot.x), .y(max(min(spot.y, height - size / 2), size)), .fontSize(size),
            .textAnchor(spot.x * 2 > width ? "end" : "start")
        ) { text }
    }

    private func spot(_ point: PicturePoint) -> Spot {
        (Self.whole(point.x * Double(width)), Self.whole(point.y * Double(height)))
    }

    /// Rounds as JavaScript does.
    private static func whole(_ value: Double) -> Int { Int(exactly: (value + 0.5).rounded(.down)) ?? 0 }
}
