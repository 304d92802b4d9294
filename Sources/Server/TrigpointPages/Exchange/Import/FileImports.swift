import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Pages {
    static let importJobs: PathTemplate = "\(prefix: project)/import-jobs"
    static let importMembers: PathTemplate = "\(prefix: project)/import-members"
}

extension FileImport {
    private static let positionColumns = [
        ("latitude", "Or a northing"), ("longitude", "Or an easting"),
        ("position", "Both in one column, in place of those two"),
    ]

    static func all(_ services: Services) -> [FileImport] {
        [
            FileImport(
                noun: "task", section: .tasks, page: Pages.importTasks, list: Pages.tasks, role: .reviewer,
                maxBytes: TaskFile.maxBytes,
                lead:
                    "Each row becomes a task, or updates the one that it became before. Other columns, such as a claim number, are kept with it.",
                formats: "CSV or .xlsx",
                columns: [
                    ("name", "What the task is called. Required."),
                    ("assignee", "A member’s reference, e-mail address, user name or full name. Required."),
                    ("instructions", "What to photograph"), ("due", "A date such as 2026-06-30"),
                    ("area", "An area’s name or id"),
                    ("min_photos", "1 unless given"),
                    ("shutter_only", "yes, to take only photos from the app’s camera"),
                    ("id", "Your own reference, which stays the same when the row changes"),
                ] + positionColumns, hasDates: true, run: services.tasks.importTasks),
            FileImport(
                noun: "job", section: .jobs, page: Pages.importJobs, list: Pages.jobs, role: .reviewer,
                maxBytes: TableContents.maxBytes,
                lead: "Each row becomes a job, or updates the one with its number.", formats: "CSV or .xlsx",
                columns: [
                    ("number", "The job’s number. Required."), ("name", "What people call it"), ("address", "Optional"),
                    ("postcode", "Added to the address"), ("town", "Added to the address"), ("client", "Optional"),
                    ("crew", "A crew’s name. A new name makes a crew."), ("status", "open or closed"),
                    ("checklist", "The required shots, with semicolons between them"),
                ] + positionColumns, run: services.siteJobs.importJobs),
            FileImport(
                noun: "area", section: .areas, page: Pages.importAreas, list: Pages.areas, role: .reviewer,
                maxBytes: AreaFile.maxBytes,
                lead: "Each polygon becomes an area.",
                formats: "GeoJSON, KML, KMZ, GML, a GeoPackage, or a ZIP with a Shapefile or a file geodatabase",
                run: services.areas.importAreas),
            FileImport(
                noun: "place", section: .gallery, page: Pages.importPlaces, list: Pages.places, role: .owner,
                maxBytes: TableContents.maxBytes,
                lead: "Each named point becomes a place.", formats: "CSV, .xlsx, GeoJSON, KML or GPX",
                columns: [("name", "What the place is called"), ("address", "Optional")] + positionColumns,
                run: services.places.importPlaces),
            FileImport(
                noun: "member", section: .members, page: Pages.importMembers, list: Pages.members, role: .owner,
                maxBytes: TableContents.maxBytes,
                lead: "Each row invites a person, or updates a member. You can give them tasks at once.",
                formats: "CSV or .xlsx",
                columns: [
                    ("name", "The person’s name. Required to invite someone."),
                    ("first_name", "If it has a column of its own"),
                    ("email", "Their invitation is mailed there. Without one, print a letter."),
                    ("reference", "Your own number for them, by which a table of tasks can name them"),
                    ("user", "The user name of someone who has an account already"),
                    ("role", "viewer, contributor, reviewer or owner. Contributor unless given."),
                ],
                hasPositions: false, run: services.members.importMembers),
        ]
    }
}
