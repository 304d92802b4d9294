extension Page<FieldTask> {
    /// The most corners of an outline that every task on a page repeats.
    private static var maxRepeatedCorners: Int { 200 }

    /// The page as it is sent: only the first task on a large area has its outline, and the others have no coordinates.
    package var withLargeOutlinesOnce: Self {
        var (page, sent) = (self, Set<Area.ID>())
        for (index, task) in items.enumerated() {
            guard let area = task.area,
                area.geometry.cornerCount > Self.maxRepeatedCorners,
                !sent.insert(area.id).inserted
            else { continue }
            page.items[index].area = Area(id: area.id, geometry: .omitted, properties: area.properties)
        }
        return page
    }

    /// The page with an outline in every task's area. The server sends a large one only with the first task on it.
    public var withAllOutlines: Self {
        var (page, first) = (self, [Area.ID: Area]())
        for (index, task) in items.enumerated() {
            guard let area = task.area else { continue }
            page.items[index].area = first[area.id] ?? area
            first[area.id] = page.items[index].area
        }
        return page
    }
}
