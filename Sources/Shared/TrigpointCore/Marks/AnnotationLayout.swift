import CMath

/// The coordinate space of a photo's marks, in thousandths of its longer side.
package struct AnnotationLayout: Sendable {
    package struct Spot: Hashable, Sendable {
        package let x, y: Int
    }

    package struct Label: Hashable, Sendable {
        package let anchor: Spot
        package let size: Int
        /// Whether the text ends at the anchor. Otherwise it begins there.
        package let endsAtAnchor: Bool
    }

    private static let barb = (length: 36.0, angle: 0.5)

    package let width, height: Int

    package init(photoWidth: Double, photoHeight: Double) {
        let scale = 1000 / max(photoWidth, photoHeight, 1)
        (width, height) = (max(whole(photoWidth * scale), 1), max(whole(photoHeight * scale), 1))
    }

    /// The spot at these fractions of the photo's width and height.
    package func spot(x: Double, y: Double) -> Spot { Spot(x: whole(x * Double(width)), y: whole(y * Double(height))) }

    /// The points of an arrow, as one line through the shaft and both barbs.
    package static func arrow(from tail: Spot, to tip: Spot) -> [Spot] {
        let back = atan2(Double(tail.y - tip.y), Double(tail.x - tip.x))
        func end(_ angle: Double) -> Spot {
            Spot(x: tip.x + whole(barb.length * cos(angle)), y: tip.y + whole(barb.length * sin(angle)))
        }
        return [tail, tip, end(back - barb.angle), tip, end(back + barb.angle)]
    }

    package static func box(from corner: Spot, to opposite: Spot) -> [Spot] {
        [corner, Spot(x: opposite.x, y: corner.y), opposite, Spot(x: corner.x, y: opposite.y), corner]
    }

    /// Lays out a label, which runs towards the side that has more room and shrinks to fit there.
    package func label(ofLength characters: Int, at spot: Spot) -> Label {
        let room = max(spot.x, width - spot.x)
        let size = min(max(room * 10 / 6 / max(characters, 1), 12), 40)
        let anchor = Spot(x: spot.x, y: max(min(spot.y, height - size / 2), size))
        return Label(anchor: anchor, size: size, endsAtAnchor: spot.x * 2 > width)
    }
}

/// Rounds to an integer. NaN and values far off the sheet become 0, so that sums cannot overflow.
private func whole(_ value: Double) -> Int { abs(value) < 1e6 ? Int(value.rounded()) : 0 }
