import TrigpointAPI
import TrigpointServices

extension SampleScript {
    static let litter = SampleScript(
        preset: "litter", name: "Clean streets",
        summary: "A month of litter reports. Find the worst blackspot under Clean-up, and send the crew there."
    ) { builder in
        let finds: [(waste: SamplePicture.Waste, title: String, kind: String, size: String)] = [
            (.bags, "Bags by the fence", "household waste", "medium"), (.cans, "Cans and bottles", "litter", "small"),
            (.sofa, "A sofa on the verge", "furniture", "large"),
            (.rubble, "A heap of rubble", "building waste", "large"),
        ]
        // A third of the reports are at the first blackspot, a sixth at the second, and the rest anywhere.
        let blackspots: [Int: (along: Double, across: Double)] = [0: (300, 100), 3: (300, 100), 1: (-450, 60)]
        var random = SampleRandom(seed: 3)
        var stops: [Report.ID] = []
        try await builder.addMember(.crew, as: .contributor)
        for number in 0..<30 {
            builder.setClock(toDaysAgo: 30 - number)
            let find = random.pick(finds)
            let (centre, reach) = blackspots[number % 6].map { ($0, 16.0) } ?? ((along: 0, across: 0), 900)
            let spot = try builder.street(
                along: centre.along + random.number(in: -reach...reach),
                across: centre.across + random.number(in: -min(reach, 130)...min(reach, 130)))
            let report = try await builder.report(
                SamplePicture(subject: .verge(find.waste), place: 100 + number), at: spot,
                by: random.pick([.resident, .neighbour, .visitor]),
                ReportDraft(title: find.title, fields: ["kind": .text(find.kind), "size": .text(find.size)]))
            guard blackspots[number % 6] == nil else { continue }
            if number >= 24 {
                stops.append(report)
            } else if number.isMultiple(of: 2) {
                builder.setClock(toDaysAgo: 28 - number)
                var after = ReportDraft()
                after.after = report
                try await builder.report(
                    SamplePicture(subject: .verge(nil), place: 100 + number), at: spot, by: .manager, after)
            }
        }
        let round = RoundDraft(
            name: "This week", assignee: SampleUser.crew.name, reports: stops, due: builder.date(inDays: 5))
        let manager = try await builder.actAs(.manager)
        _ = try await Rounds(store: builder.store).create(round, in: builder.slug, as: manager)
        _ = try await Releases(store: builder.store).release(
            Release(before: builder.now), in: builder.slug, as: manager)
    }
}
