import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension ProjectDetails {
    /// What the public is told of a position.
    func published(_ position: Coordinate) -> Coordinate {
        community.roundingM.map(position.rounded(toMetres:)) ?? position
    }
}

extension ProjectQueries {

    /// Applies a project's new rounding to all that it already holds.
    func roundPositions(in access: ProjectAccess, towns: Gazetteer) throws {
        try db.reportWriter.roundPositions(in: access, towns: towns)
        try finishRounding(in: access)
    }

    /// What follows once each report has its new public position.
    func finishRounding(in access: ProjectAccess) throws {
        try db.feedIndex.rebuild(in: access)
        try db.mapIndex.rebuild(in: access)

        let added: [(key: Int64, position: Coordinate?)] = try db.rows(
            "SELECT key, latitude, longitude FROM places WHERE project_key = \(access.key) AND is_official = \(false)"
        ) { try ($0.next(), $0.nextPosition()) }
        for (key, position) in added {
            let shown = position.map(access.project.published)
            try db.run(
                "UPDATE places SET latitude = \(shown?.latitude), longitude = \(shown?.longitude) WHERE key = \(key)")
        }
        try db.forms.listPublicFields(of: db.forms.current(in: access).forms, in: access)
    }
}
