import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Pages {
    static let importJobs: PathTemplate = "\(prefix: project)/import-jobs"
    static let importMembers: PathTemplate = "\(prefix: project)/import-members"
}

extension FileImport {
    /// Each is made anew for a request, as its texts are in that request's language.
    static let all: [Maker] = [ofTasks, ofJobs, ofAreas, ofPlaces, ofMembers]

    private static var positionColumns: [(name: String, meaning: String)] {
        [
            ("latitude", localized("Or a northing")), ("longitude", localized("Or an easting")),
            ("position", localized("Both in one column, in place of those two")),
        ]
    }

    private static func ofTasks(_ services: Services) -> FileImport {
        FileImport(
            noun: "task", title: localized("Import tasks"), listLabel: localized("Show the tasks"),
            section: .tasks, page: Pages.importTasks, list: Pages.tasks, role: .reviewer,
            maxBytes: TaskFile.maxBytes,
            lead:
                localized(
                    "Each row becomes a task, or updates the one that it became before. Other columns, such as a claim number, are kept with it."
                ),
            formats: localized("CSV or .xlsx"),
            columns: [
                ("name", localized("What the task is called. Required.")),
                ("assignee", localized("A member’s reference, e-mail address, user name or full name. Required.")),
                ("instructions", localized("What to photograph")), ("due", localized("A date such as 2026-06-30")),
                ("area", localized("An area’s name or id")),
                ("min_photos", localized("1 unless given")),
                ("shutter_only", localized("yes, to take only photos from the app’s camera")),
                ("id", localized("Your own reference, which stays the same when the row changes")),
            ] + positionColumns, hasDates: true, run: services.tasks.importTasks)
    }

    private static func ofJobs(_ services: Services) -> FileImport {
        FileImport(
            noun: "job", title: localized("Import jobs"), listLabel: localized("Show the jobs"),
            section: .jobs, page: Pages.importJobs, list: Pages.jobs, role: .reviewer,
            maxBytes: TableContents.maxBytes,
            lead: localized("Each row becomes a job, or updates the one with its number."),
            formats: localized("CSV or .xlsx"),
            columns: [
                ("number", localized("The job’s number. Required.")), ("name", localized("What people call it")),
                ("address", localized("Optional")),
                ("postcode", localized("Added to the address")), ("town", localized("Added to the address")),
                ("client", localized("Optional")),
                ("crew", localized("A crew’s name. A new name makes a crew.")), ("status", localized("open or closed")),
                ("checklist", localized("The required shots, with semicolons between them")),
            ] + positionColumns, run: services.siteJobs.importJobs)
    }

    private static func ofAreas(_ services: Services) -> FileImport {
        FileImport(
            noun: "area", title: localized("Import areas"), listLabel: localized("Show the areas"),
            section: .areas, page: Pages.importAreas, list: Pages.areas, role: .reviewer,
            maxBytes: AreaFile.maxBytes,
            lead: localized("Each polygon becomes an area."),
            formats: localized("GeoJSON, KML, KMZ, GML, a GeoPackage, or a ZIP with a Shapefile or a file geodatabase"),
            run: services.areas.importAreas)
    }

    private static func ofPlaces(_ services: Services) -> FileImport {
        FileImport(
            noun: "place", title: localized("Import places"), listLabel: localized("Show the places"),
            section: .gallery, page: Pages.importPlaces, list: Pages.places, role: .owner,
            maxBytes: TableContents.maxBytes,
            lead: localized("Each named point becomes a place."), formats: localized("CSV, .xlsx, GeoJSON, KML or GPX"),
            columns: [("name", localized("What the place is called")), ("address", localized("Optional"))]
                + positionColumns,
            run: services.places.importPlaces)
    }

    private static func ofMembers(_ services: Services) -> FileImport {
        FileImport(
            noun: "member", title: localized("Import members"), listLabel: localized("Show the members"),
            section: .members, page: Pages.importMembers, list: Pages.members, role: .owner,
            maxBytes: TableContents.maxBytes,
            lead: localized("Each row invites a person, or updates a member. You can give them tasks at once."),
            formats: localized("CSV or .xlsx"),
            columns: [
                ("name", localized("The person’s name. Required to invite someone.")),
                ("first_name", localized("If it has a column of its own")),
                ("email", localized("Their invitation is mailed there. Without one, print a letter.")),
                ("reference", localized("Your own number for them, by which a table of tasks can name them")),
                ("user", localized("The user name of someone who has an account already")),
                ("role", localized("viewer, contributor, reviewer or owner. Contributor unless given.")),
            ],
            hasPositions: false, run: services.members.importMembers)
    }
}
