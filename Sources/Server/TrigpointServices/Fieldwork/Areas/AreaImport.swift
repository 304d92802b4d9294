import Database
import TrigpointAPI
import TrigpointCommon

extension AreaQueries {
    /// Adds a file's new areas. One that is there already can get another name or, with the same name, other
    /// attributes.
    func `import`(_ file: AreaFile, in access: ProjectAccess, at now: Timestamp) throws -> ImportOutcome {
        var (byName, known) = ([String: [Area.ID]](), Set<Area.ID>())
        try db.forEachRow("SELECT id, name_key FROM areas WHERE project_key = \(access.key) ORDER BY key") { row in
            let id: Area.ID = try row["id"]
            byName[try row["name_key"], default: []].append(id)
            known.insert(id)
        }
        var (outcome, namesakes, claimed) = (
            ImportOutcome(ignored: file.ignored), [String](), known.intersection(file.areas.map(\.id))
        )
        for area in file.areas {
            let sameName = (area.name.flatMap { byName[$0.searchKey] } ?? []).prefix(50).filter {
                !claimed.contains($0)
            }
            let isChanged: Bool
            if known.contains(area.id) {
                isChanged = try area.hasChosenName && rename(area.id, to: area.name ?? "", in: access, at: now)
            } else if let id = try firstWithShape(of: area, among: sameName, in: access) {
                claimed.insert(id)
                isChanged = try setAttributes(of: id, to: area.attributes, in: access)
            } else if try insert(area, orNamed: "Area \(known.count + outcome.added + 1)", in: access, at: now) {
                if !sameName.isEmpty, let name = area.name { namesakes.append(name) }
                outcome.added += 1
                continue
            } else {
                isChanged = false
            }
            if isChanged { outcome.changed += 1 } else { outcome.known += 1 }
        }
        if outcome.added > 0 { try db.events.emit(.areasAdded, in: access, at: now, details: [String(outcome.added)]) }
        let doubled = namesakes.prefix(1).map {
            "An area with another shape has the same name as \(namesakes.count.counting("new area")), such as \($0.quoted). "
                + "Rename or delete the old one, so that tasks can name the new."
        }
        outcome.warnings = file.warnings.isEmpty && doubled.isEmpty ? nil : file.warnings + doubled
        return outcome
    }

    private func firstWithShape(of area: NewArea, among ids: [Area.ID], in access: ProjectAccess) throws -> Area.ID? {
        try ids.first {
            try db.exists(
                "SELECT 1 FROM areas WHERE project_key = \(access.key) AND id = \($0) AND geometry = \(area.geometry)")
        }
    }

    /// Returns false if the area has these attributes already.
    private func setAttributes(of id: Area.ID, to attributes: [String: String], in access: ProjectAccess) throws -> Bool
    {
        try db.run(
            """
            UPDATE areas SET attributes = \(json: attributes),
                attribute_text = \(attributes.values.joined(separator: " ").searchKey)
            WHERE project_key = \(access.key) AND id = \(id) AND attributes <> \(json: attributes)
            """) > 0
    }
}
