import TrigpointAPI
import TrigpointServices

extension SampleScript {
    static let jobSite = SampleScript(
        preset: "site", name: "Building sites",
        summary:
            "Three jobs, week by week. Open one to see its timeline, make a client’s gallery or a progress report, or approve what waits under Review."
    ) { builder in
        let jobs: [(number: String, vendor: String, along: Double, across: Double, firstWeek: Int)] = [
            ("2041", "V-17", -330, 40, 0), ("2057", "V-08", 150, 120, 1), ("2063", "V-17", 430, 30, 2),
        ]
        let phases = [
            ("Ground floor framed", "concrete"), ("First floor framed", "concrete"), ("Second floor framed", "crane"),
            ("Top floor framed", "crane"), ("Ready for handover", "brickwork"),
        ]
        try await builder.addMember(.builder, as: .contributor)
        let office = try await builder.actAs(.manager)
        let crew = try await Crews(store: builder.store).put(
            CrewDraft(name: "Shell crew", members: [SampleUser.builder.name]), id: Crew.ID(), in: builder.slug,
            as: office)
        for (job, name) in zip(jobs, ["School", "Flats", "Clinic"]) {
            let draft = JobDraft(
                number: job.number, name: name, client: "Sample client of the \(name.lowercased())",
                position: Point(try builder.street(along: job.along, across: job.across)), crew: crew.id,
                checklist: ["Front of the building", "Edge protection"])
            _ = try await SiteJobs(store: builder.store).add(draft, id: SiteJob.ID(), to: builder.slug, as: office)
        }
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
                    at: builder.street(along: job.along + 6 * Double(phase), across: job.across), by: .builder,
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
