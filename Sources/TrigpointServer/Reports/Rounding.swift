import Database
import TrigpointAPI

extension Project {
    /// What the public is told of a position.
    func published(_ position: Coordinate) -> Coordinate {
        community.roundingM.map(position.rounded(toMetres:)) ?? position
    }

    /// Whether a field would give away what rounding conceals.
    func hides(_ field: FormField) -> Bool { field.kind == .position && community.roundingM != nil }
}

extension Connection {
    /// Writes all that the public can learn of where a report is. The town is among that: its distance would tell.
    func publish(_ position: Coordinate?, ofReport key: Int64, in access: ProjectAccess, towns: Gazetteer) throws {
        let shown = position.map(access.project.published)
        let (town, cell) = (shown.flatMap(towns.nearest), shown.map(CellGrid.key))
        try run(
            """
            UPDATE reports SET public_latitude = \(shown?.latitude), public_longitude = \(shown?.longitude),
                public_cell = \(cell), feed_cell = \(FeedIndex.leaf(of: cell)),
                town = \(town?.name), town_country = \(town?.country), town_distance = \(town?.distanceM)
            WHERE key = \(key)
            """)
        try raiseFeedBounds(forReport: key)
        try index(report: key)
    }

    /// Applies a project's new rounding to all that it already holds.
    func roundPositions(in access: ProjectAccess, towns: Gazetteer) throws {
        try run("DELETE FROM feed_cells WHERE project_key = \(access.key)")
        try forEachRow(
            "SELECT key, latitude, longitude FROM reports WHERE project_key = \(access.key) AND cell IS NOT NULL"
        ) { row in
            let key: Int64 = try row.next()
            try publish(row.nextPosition(), ofReport: key, in: access, towns: towns)
        }

        try remapAll(in: access)

        let added: [(key: Int64, position: Coordinate?)] = try rows(
            "SELECT key, latitude, longitude FROM places WHERE project_key = \(access.key) AND is_official = \(false)"
        ) { try ($0.next(), $0.nextPosition()) }
        for (key, position) in added {
            let shown = position.map(access.project.published)
            try run(
                "UPDATE places SET latitude = \(shown?.latitude), longitude = \(shown?.longitude) WHERE key = \(key)")
        }

        var hidden = access.privateFields
        let addresses: SQL =
            "SELECT 1 FROM report_values WHERE project_key = \(access.key) AND field = \(Open311Post.addressField)"
        if access.project.community.roundingM != nil, try exists(addresses) {
            hidden.insert(Open311Post.addressField)
        }
        for version in 0...access.project.formVersion {
            let fields = try forms(in: access, version: version)?.forms.flatMap(\.fields) ?? []
            hidden.formUnion(fields.filter(access.project.hides).map(\.key))
        }
        try run("UPDATE projects SET private_fields = \(json: hidden.sorted()) WHERE key = \(access.key)")
    }
}
