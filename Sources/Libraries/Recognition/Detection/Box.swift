/// An upright rectangle, in fractions of a picture's width and height, from its top left.
public struct Box: Codable, Hashable, Sendable {
    public let left, top, right, bottom: Double

    public var width: Double { right - left }
    public var height: Double { bottom - top }
    var area: Double { max(width, 0) * max(height, 0) }

    /// The part that lies in the picture, rounded outwards to a ten-thousandth.
    var clipped: Box {
        func edge(_ value: Double, _ rule: FloatingPointRoundingRule) -> Double {
            (min(max(value, 0), 1) * 10_000).rounded(rule) / 10_000
        }
        return Box(left: edge(left, .down), top: edge(top, .down), right: edge(right, .up), bottom: edge(bottom, .up))
    }

    /// Moves each edge outwards by a share of the box's size.
    func grown(by share: Double) -> Box {
        Box(
            left: left - share * width, top: top - share * height, right: right + share * width,
            bottom: bottom + share * height)
    }

    /// The same part of a picture, after the picture has been turned a quarter anticlockwise.
    var turnedBack: Box { Box(left: top, top: 1 - right, right: bottom, bottom: 1 - left) }

    func union(_ other: Box) -> Box {
        Box(
            left: min(left, other.left), top: min(top, other.top), right: max(right, other.right),
            bottom: max(bottom, other.bottom))
    }

    /// The area that both share, as a part of the area that either takes.
    func overlap(_ other: Box) -> Double {
        let shared = sharedArea(other)
        return shared > 0 ? shared / (area + other.area - shared) : 0
    }

    /// Returns at most `limit` boxes that cover all of those given. Boxes are joined where that hides little more.
    static func covering(_ boxes: [Box], atMost limit: Int) -> [Box] {
        var kept: [Box] = []
        for box in boxes.map(\.clipped).filter({ $0.area > 0 }).sorted(by: { $0.area > $1.area }) {
            let waste = kept.map { $0.union(box).area - ($0.area + box.area - $0.sharedArea(box)) }
            if let best = waste.indices.min(by: { waste[$0] < waste[$1] }),
                waste[best] <= box.area / 4 || kept.count >= limit
            {
                kept[best] = kept[best].union(box)
            } else {
                kept.append(box)
            }
        }
        return kept
    }

    private func sharedArea(_ other: Box) -> Double {
        Box(
            left: max(left, other.left), top: max(top, other.top), right: min(right, other.right),
            bottom: min(bottom, other.bottom)
        ).area
    }
}
