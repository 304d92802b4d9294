import Foundation
import TestServer
import Testing
import TrigpointAPI

/// The south-west corner of the parcel that these tests use, which is 100 m square.
private let origin = Coordinate(latitude: 52.375, longitude: 4.875)

/// Returns the point that lies this many metres east and north of the parcel's south-west corner.
func parcelPoint(_ east: Double, _ north: Double) -> Coordinate {
    LocalPlane(at: origin ?? BoundingBox.world.centre).coordinate(.init(east: east, north: north))
}

func square(_ side: Double = 100) -> [Coordinate] {
    [parcelPoint(0, 0), parcelPoint(side, 0), parcelPoint(side, side), parcelPoint(0, side)]
}

extension TestClient {
    private var slug: Argument { Argument(.project, "fields") }

    func addArea(_ name: String = "Meadow", corners: [Coordinate] = square()) async throws -> Reply {
        let draft = AreaDraft(name: name, geometry: MultiPolygon(Outline(try #require(Ring(corners)))))
        return try await send(API.putArea, draft, slug, Argument(.area, Area.ID()))
    }

    func addPath(_ id: WalkedPath.ID = .init(), corners: [Coordinate] = square()) async throws -> Reply {
        let points = corners.map {
            RecordedPoint(latitude: $0.latitude, longitude: $0.longitude, time: Timestamp(milliseconds: 0))
        }
        return try await send(API.putPath, PathDraft(points: points), slug, Argument(.path, id))
    }

    func assign(to assignee: String, _ change: (inout TaskDraft) -> Void = { _ in }) async throws -> FieldTask {
        var draft = TaskDraft(name: "Mown?", assignee: assignee)
        change(&draft)
        return try await send(API.createTask, draft, slug).decoded()
    }

    @discardableResult
    func postStep(_ step: TaskStepDraft, on task: FieldTask) async throws -> Reply {
        try await send(API.takeTaskStep, step, slug, Argument(.task, task.id))
    }

    func tasks() async throws -> [FieldTask] { try await items(FieldTask.self, at: "\(project)/tasks") }

    func areas(_ query: String = "") async throws -> [String] {
        try await get("\(project)/areas?\(query)").decoded(as: FeatureCollection<Area>.self).features.map(\.name)
    }

    func postImport(_ text: String, as kind: String, _ query: String = "") async throws -> Reply {
        try await send("POST", "\(project)/\(kind)-import?\(query)", body: Data(text.utf8))
    }
}

extension Site {
    /// Returns the findings of a report's first photo, by their checks.
    func findings(of report: Report) async throws -> [Finding.Check: String] {
        let page: Page<PhotoFindings> = try await owner.get("\(report.path)/findings").decoded()
        return page.items[0].findings.reduce(into: [:]) { $0[$1.check] = "\($1.outcome): \($1.summary)" }
    }
}
