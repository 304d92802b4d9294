import Database
import Foundation
import Geospatial
import TrigpointAPI
import TrigpointCommon

/// Compares a walked path with the parcel that it is about.
package struct PathComparison: Sendable {
    /// The maximum number of points whose distance to the parcel's edge is measured.
    private static let sampleCount = 200
    /// The maximum number of points whose outline is compared with the parcel's.
    private static let outlineCount = 5000

    package let path: WalkedPath
    package let points: [PathPoint]
    package let area: Area?
    /// False if the area is only the nearest one.
    let isAboutTaskArea: Bool
    /// The first outline is the walked one, and the second the parcel's.
    let overlap: ShapeChecker.Overlap?
    /// Empty unless the user is shown findings.
    package fileprivate(set) var findings: [Finding] = []
    /// The distances of the sampled points from the parcel's edge, in metres, in ascending order.
    private let edgeDistances: [Double]

    /// Without a task's area, it chooses the candidate whose edge the path follows most closely.
    fileprivate init(_ path: WalkedPath, taskArea: Area?, candidates: (_ around: BoundingBox?) throws -> [Area])
        rethrows
    {
        let points = path.points?.compactMap(\.point) ?? []
        func edgeDistances(from area: Area, count: Int) -> [Double] {
            guard let outline = area.geometry.outline else { return [] }
            return stride(from: 0, to: points.count, by: points.count / count + 1)
                .map { outline.wayToEdge(from: points[$0].position).length }.sorted()
        }
        (self.path, self.points, isAboutTaskArea) = (path, points, taskArea != nil)
        area =
            try taskArea
            ?? candidates(BoundingBox(around: points.map(\.position)))
            .map { (area: $0, total: edgeDistances(from: $0, count: 12).reduce(0, +)) }
            .min { $0.total < $1.total }?.area
        self.edgeDistances = area.map { edgeDistances(from: $0, count: Self.sampleCount) } ?? []
        overlap = area?.geometry.outline.flatMap { parcel in
            let corners = stride(from: 0, to: points.count, by: points.count / Self.outlineCount + 1).map {
                points[$0].position
            }
            guard path.areaM2 != nil, case .success(let ring) = PathShape.enclosure(of: corners, accuracy: 0) else {
                return nil
            }
            return ShapeChecker().overlap(of: Outline(ring), and: parcel)
        }
    }

    var closingDistance: Double { (points.suffix(1) + points.prefix(1)).map(\.position).geodesicLength }
    var typicalEdgeDistance: Double? { edgeDistances.isEmpty ? nil : edgeDistances[edgeDistances.count / 2] }
    var flaw: PathShape.Flaw? { path.flaw.flatMap(PathShape.Flaw.init) }

    package var facts: [Fact?] {
        let counted = path.gapCount.counting("gap")
        let gaps = path.gapCount > 0 ? localized("without \(counted)") : nil
        let sources = Set(points.map { ($0.isFromReceiver ? Source.receiver : .device).readable }).sorted()
        return [
            Fact(
                localized("Walked area"), path.areaM2?.asArea ?? localized("No area"),
                source: flaw?.shownExplanation
                    ?? localized("its end joined to its start, \(closingDistance.asDistance) away")),
            Fact(localized("Parcel’s area"), area?.properties.areaM2.asArea, source: area?.name),
            Fact(
                localized("Overlap"), overlap.map { localized("\($0.ofSecond.asPercentage) of the parcel") },
                source: overlap.map { localized("\($0.ofFirst.asPercentage) of the walked land") }),
            Fact(localized("Size"), difference),
            Fact(
                localized("From its edge"),
                typicalEdgeDistance.map { localized("Typically \($0.asDistance)") },
                source: edgeDistances.last.map { localized("up to about \($0.asDistance)") }),
            Fact(localized("Length"), path.lengthM.asDistance, source: gaps),
            Fact(
                localized("Points"), path.pointCount.counting("point"),
                source: sources.count == 2 ? localized("\(sources[0]) and \(sources[1])") : sources.first ?? ""),
        ]
    }

    private var difference: String? {
        guard let walked = path.areaM2, let parcel = area?.properties.areaM2, parcel > 0 else { return nil }
        let percentage = String(format: "%.1f%%", abs(walked - parcel) / parcel * 100)
        let amount = abs(walked - parcel).asArea
        return walked < parcel
            ? localized("\(amount) less than the parcel (\(percentage))")
            : localized("\(amount) more than the parcel (\(percentage))")
    }
}

extension PathShape.Flaw {
    fileprivate var shownExplanation: String {
        switch self {
        case .tooFewPoints: localized("It has fewer than three different points, so it encloses no area.")
        case .straightLine: localized("It is a straight line, as far as its accuracy can tell, so it encloses no area.")
        case .crossesItself: localized("It crosses itself, so it has no single area. Walk once around the edge.")
        }
    }
}

extension WalkedPath {
    package var headline: String { name.nonEmpty ?? localized("Path by \(author.name)") }
}

extension PathQueries {
    package func comparison(of id: WalkedPath.ID, in access: ProjectAccess) throws -> PathComparison {
        let path = try find(id, in: access)
        let isOfTask: SQL =
            "key IN (SELECT area_key FROM tasks WHERE project_key = \(access.key) AND id = \(path.task?.id))"
        var walk = try PathComparison(path, taskArea: db.areas.list(where: isOfTask, in: access).first?.area) {
            try db.areas.list(touching: $0, search: nil, in: access, PageRequest()).features
        }
        if access.showsFindings { walk.findings = WalkChecks(walk).findings }
        return walk
    }
}
