import TrigpointAPI
import TrigpointServices

extension SampleScript {
    static let jobSite = SampleScript(
        preset: "site", name: "Building sites",
        summary: "Three jobs, week by week. Search for a job number such as 2041, or approve what waits under Review."
    ) { builder in
        let jobs: [(number: String, vendor: String, east: Double, north: Double, firstWeek: Int)] = [
            ("2041", "V-17", -900, 700, 0), ("2057", "V-08", 600, -500, 1), ("2063", "V-17", 1100, 900, 2),
        ]
        let phases = [
            ("Ground floor framed", "concrete"), ("First floor framed", "concrete"), ("Second floor framed", "crane"),
            ("Top floor framed", "crane"), ("Ready for handover", "brickwork"),
        ]
        try await builder.addMember(.builder, as: .contributor)
        for week in phases.indices {
            builder.setClock(toDaysAgo: 29 - 7 * week)
            for (place, job) in jobs.enumerated() where week >= job.firstWeek {
                let phase = week - job.firstWeek
                let isFinished = phase == phases.count - 1
                let fields: [String: FieldValue] = [
                    "job_number": .text(job.number), "vendor_number": .text(job.vendor),
                    "category": .text(isFinished ? "completed" : "progress"), "keywords": .list([phases[phase].1]),
                ]
                let report = try await builder.report(
                    SamplePicture(
                        subject: .building(storeys: min(phase + 1, 4), isFinished: isFinished), place: place + 1),
                    at: builder.coordinate(job.east + 6 * Double(phase), job.north), by: .builder,
                    ReportDraft(title: phases[phase].0, fields: fields))
                guard week < phases.count - 1 else { continue }
                let review =
                    (week, place) == (2, 1)
                    ? ReviewDraft(action: .reject, text: "The edge protection is not in the picture.")
                    : ReviewDraft(action: .approve)
                let manager = try await builder.actAs(.manager)
                _ = try await Reviews(store: builder.store).review(report, in: builder.slug, review, as: manager)
            }
        }
    }
}
