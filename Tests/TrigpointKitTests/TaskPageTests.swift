import Testing
import TrigpointAPI

struct TaskPageTests {
    @Test func aLargeOutlineIsSentOnceAndRestored() throws {
        func tasks(onCorners count: Int) throws -> [FieldTask] {
            let corners = (0..<count).compactMap { Coordinate(latitude: Double($0 % 2), longitude: Double($0) / 100) }
            let area = Area(
                id: Area.ID(), geometry: MultiPolygon(Outline(try #require(Ring(corners)))),
                properties: AreaProperties(name: "Meadow", areaM2: 1, attributes: [:]))
            return (0..<2).map { _ in
                FieldTask(
                    id: FieldTask.ID(), name: "", instructions: "", assignee: Person(id: User.ID(), name: "ada"),
                    due: nil, area: area, point: nil, minPhotos: 1, state: .new, reason: nil, note: "", reports: [],
                    paths: [], photoCount: 0, createdAt: .now, updatedAt: .now, version: 1)
            }
        }
        let page = try Page(items: tasks(onCorners: 200) + tasks(onCorners: 199))
        #expect(page.withLargeOutlinesOnce.items.map(\.area?.geometry.cornerCount) == [201, 0, 200, 200])
        #expect(page.withLargeOutlinesOnce.withAllOutlines == page)
    }
}
