import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension ProjectDetails {
    /// Returns a position as the public sees it: rounded, if the project rounds positions.
    func published(_ position: Coordinate) -> Coordinate {
        community.roundingM.map(position.rounded(toMetres:)) ?? position
    }
}

extension ProjectQueries {

    /// Applies a project's new rounding to its existing reports and places.
    func roundPositions(in access: ProjectAccess, towns: Gazetteer) throws {
        try db.reportWriter.roundPositions(in: access, towns: towns)
        try finishRounding(in: access)
    }

    /// Updates the indexes, places and public fields, after each report has got its new public position.
    func finishRounding(in access: ProjectAccess) throws {
        try db.feedIndex.rebuild(in: access)
        try db.mapIndex.rebuild(in: access)

        let added: [(key: Int64, position: Coordinate?)] = try db.rows(
            "SELECT key, latitude, longitude FROM places WHERE project_key = \(access.key) AND is_official = \(false)"
        ) { try ($0["key"], $0.position()) }
        for (key, position) in added {
            let shown = position.map(access.project.published)
            try db.run(
                "UPDATE places SET latitude = \(shown?.latitude), longitude = \(shown?.longitude) WHERE key = \(key)")
        }
        try db.forms.updatePublicFields(of: db.forms.current(in: access).forms, in: access)
    }
}
