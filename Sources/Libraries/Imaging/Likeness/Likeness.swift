import Foundation

/// What is kept of a picture to recognise its copies: the waves of its middle, which every allowed crop contains.
///
/// Its bytes and its codes are stored, so the way they are made is frozen.
public struct Likeness: Sendable {
    /// The most that a copy may lack on each side.
    static let maxCut = 0.15
    static let waveCount = 16
    /// Compression alone gives a blank wall a detail of up to about 4. The plainest real photos have 40.
    private static let leastDetail = 8.0

    /// The detail of the middle, scaled to fit a byte for each wave.
    let detail: Waves

    /// Returns a picture's likeness and its keys in an index, or nil if it has too little detail to tell from others.
    public static func describing(_ square: GreySquare) -> (likeness: Likeness, codes: Set<Int>)? {
        let middle = [Span(start: maxCut, end: 1 - maxCut)]
        let waves = square.waves(waveCount, across: middle, down: middle)[0]
        let detail = waves.detail
        guard detail.length >= leastDetail, let strongest = detail.strengths.map(abs).max() else { return nil }
        let scaled = Waves(count: waveCount) { (detail[$0, $1] / strongest * 127).rounded() }
        return (Likeness(detail: scaled), Set(waves.codes))
    }

    public var base64: String { Data(detail.strengths.map { UInt8(bitPattern: Int8($0)) }).base64EncodedString() }
}

extension Likeness {
    public init?(base64: String) {
        let count = Self.waveCount
        guard let bytes = Data(base64Encoded: base64).map(Array.init), bytes.count == count * count else { return nil }
        detail = Waves(count: count) { Double(Int8(bitPattern: bytes[$1 * count + $0])) }
    }
}

/// Looks in one picture for the middles of others: those that it may be a crop of, and those that may be a crop of it.
public struct LikenessSearch: Sendable {
    private struct Window {
        let across, down: Span
        let waves: Waves
    }

    /// The spans in which another picture's middle may lie, for cuts in steps of 2.5%.
    private static let families: [[Span]] = {
        let (most, steps) = (Likeness.maxCut, 6)
        let cuts = (0...steps).map { most * Double($0) / Double(steps) }
        let crops = cuts.flatMap { first in cuts.map { (start: first, length: 1 - first - $0) } }
        return [
            crops.map { Span(start: (most - $0.start) / $0.length, end: (1 - most - $0.start) / $0.length) },
            crops.map { Span(start: $0.start + most * $0.length, end: $0.start + (1 - most) * $0.length) },
        ]
    }()
    /// On the corpus, copies reach 0.95 in their best window, and different scenes at most 0.71.
    private static let leastCorrelation = 0.85

    private let square: GreySquare
    private let windows: [Window]
    private var windowsByCode: [Int: [Int]] = [:]

    /// Takes some milliseconds.
    public init(in square: GreySquare) {
        self.square = square
        windows = Self.families.flatMap { spans in
            square.waves(Waves.codeOrder + 1, upTo: Waves.codeOrder, across: spans, down: spans).enumerated().map {
                Window(across: spans[$0 % spans.count], down: spans[$0 / spans.count], waves: $1)
            }
        }
        for (index, window) in windows.enumerated() {
            for code in window.waves.codes { windowsByCode[code, default: []].append(index) }
        }
    }

    /// The keys to look up in the index: a few thousand.
    public var codes: [Int] { windowsByCode.keys.sorted() }

    /// Whether the picture contains the middle of one that the index has under these codes.
    public func matches(_ likeness: Likeness, foundBy codes: [Int]) -> Bool {
        let rough = Set(codes.flatMap { windowsByCode[$0] ?? [] }).sorted().map { windows[$0] }.map {
            (window: $0, correlation: $0.waves.detail.correlation(with: likeness.detail, upTo: Waves.codeOrder))
        }
        return rough.filter { $0.correlation >= Self.leastCorrelation }.sorted { $0.correlation > $1.correlation }
            .prefix(3).contains { window, _ in
                square.waves(Likeness.waveCount, across: [window.across], down: [window.down])[0].detail
                    .correlation(with: likeness.detail) >= Self.leastCorrelation
            }
    }
}
