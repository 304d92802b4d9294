import Database
import TrigpointAPI

extension Project {
    /// What the public is told of a position.
    func published(_ position: Coordinate) -> Coordinate {
        community.roundingM.map(position.rounded(toMetres:)) ?? position
    }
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
        try forEachRow(
            "SELECT key, latitude, longitude FROM reports WHERE project_key = \(access.key) AND cell IS NOT NULL"
        ) { row in
            let key: Int64 = try row.next()
            try publish(row.nextPosition(), ofReport: key, in: access, towns: towns)
        }
        try finishRounding(in: access)
    }

    /// What follows once each report has its new public position.
    func finishRounding(in access: ProjectAccess) throws {
        try rebuildFeedBounds(in: access)
        try remapAll(in: access)

        let added: [(key: Int64, position: Coordinate?)] = try rows(
            "SELECT key, latitude, longitude FROM places WHERE project_key = \(access.key) AND is_official = \(false)"
        ) { try ($0.next(), $0.nextPosition()) }
        for (key, position) in added {
            let shown = position.map(access.project.published)
            try run(
                "UPDATE places SET latitude = \(shown?.latitude), longitude = \(shown?.longitude) WHERE key = \(key)")
        }
        try listPublicFields(of: forms(in: access).forms, in: access)
    }
}
