import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension SampleScript {
    static let inspection = SampleScript(
        preset: "inspection", name: "Farm inspections",
        summary: "Four parcels, each with a task. Under Tasks, accept or return the one that is provided."
    ) { builder in
        let parcels: [(name: String, crop: SamplePicture.Crop, isAnswered: Bool, decision: TaskStepDraft?)] = [
            ("Tulips", .tulips, true, TaskStepDraft(step: "accept")),
            ("Maize", .maize, true, TaskStepDraft(step: "return", text: "Please add a close-up of the crop.")),
            ("Wheat", .wheat, true, nil), ("Grass", .grass, false, nil),
        ]
        try await builder.addMember(.farmer, as: .contributor)
        for (index, parcel) in parcels.enumerated() {
            builder.setClock(toDaysAgo: 10 - 3 * index)
            let (west, south) = (-1040 + 100 * Double(index), -480.0)
            let corners = try [(0, 0), (90, 0), (90, 150), (0, 150)].map {
                try builder.coordinate(west + $0, south + $1)
            }
            let task = try await builder.assign("Parcel \(101 + index)", around: corners, crop: parcel.name)
            guard parcel.isAnswered else { continue }

            var reports: [Report.ID] = []
            for (view, side) in ["south", "north"].enumerated() {
                reports.append(
                    try await builder.report(
                        SamplePicture(subject: .field(parcel.crop), place: 10 + 2 * index + view),
                        at: builder.coordinate(west + 45, south + 30 + 90 * Double(view)), by: .farmer,
                        ReportDraft(title: "\(parcel.name), \(side) end")))
            }
            let path = try await builder.walk(around: corners, named: "Edge of parcel \(101 + index)")
            try await builder.applyStep(
                TaskStepDraft(step: "provide", reports: reports, paths: [path]), on: task, by: .farmer)
            if let decision = parcel.decision { try await builder.applyStep(decision, on: task, by: .manager) }
        }
    }
}

extension SampleBuilder {
    fileprivate func assign(_ name: String, around corners: [Coordinate], crop: String) async throws -> FieldTask.ID {
        guard let ring = Ring(corners) else { throw Problem.internalError }
        let (area, manager) = (Area.ID(), try await actAs(.manager))
        _ = try await Areas(store: store, gdal: GDAL(program: "", budget: store.memory))
            .add(AreaDraft(name: name, geometry: MultiPolygon(Outline(ring))), id: area, to: slug, as: manager)
        let draft = TaskDraft(
            name: "\(crop) on \(name.lowercased())", instructions: "Show the crop from both ends, and walk the edge.",
            assignee: SampleUser.farmer.name, due: date(inDays: 14), area: area, minPhotos: 2)
        return try await Tasks(store: store).create(draft, in: slug, as: manager).value.id
    }

    fileprivate func walk(around corners: [Coordinate], named name: String) async throws -> WalkedPath.ID {
        let (id, farmer) = (WalkedPath.ID(), try await actAs(.farmer))
        var (points, random) = ([RecordedPoint](), SampleRandom(seed: name.utf8.reduce(0) { $0 + Int($1) }))
        for (start, end) in zip(corners, corners.dropFirst() + corners.prefix(1)) {
            let plane = LocalPlane(at: start)
            let side = plane.point(end)
            for part in stride(from: 0.0, to: 0.99, by: 0.1) {
                let point = plane.coordinate(
                    LocalPlane.Point(
                        east: side.east * part + random.number(in: -2...2),
                        north: side.north * part + random.number(in: -2...2)))
                points.append(
                    RecordedPoint(
                        latitude: point.latitude, longitude: point.longitude,
                        time: now + .seconds(30 * points.count - 1200), accuracyM: 4, source: .device))
            }
        }
        _ = try await Paths(store: store).submit(id: id, to: slug, as: farmer) { PathDraft(name: name, points: points) }
        return id
    }

    fileprivate func applyStep(_ step: TaskStepDraft, on task: FieldTask.ID, by member: SampleUser) async throws {
        let caller = try await actAs(member)
        _ = try await Tasks(store: store).applyStep(step, on: task, in: slug, as: caller)
    }
}
