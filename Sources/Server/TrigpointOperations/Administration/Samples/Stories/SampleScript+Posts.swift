import TrigpointAPI
import TrigpointServices

extension SampleScript {
    static let nearby = SampleScript(
        preset: "nearby", name: "Around town",
        summary: "What neighbours have seen this week. Open a post and vote, or add your photo."
    ) { builder in
        let (square, manager) = (Place.ID(), try await builder.actAs(.manager))
        let centre = try builder.coordinate(0, 0)
        _ = try await Places(store: builder.store).add(
            PlaceDraft(name: "Market square", latitude: centre.latitude, longitude: centre.longitude), id: square,
            to: builder.slug, as: manager)
        try await builder.publish(
            from: 200,
            [
                SamplePost("The market is back", .street, likes: 3, reply: "Is it every week now?", place: square),
                SamplePost("The new library has a roof", .building(storeys: 3, isFinished: true), likes: 2),
                SamplePost("Tulips along the cycle path", .field(.tulips), likes: 4, reply: "Worth the detour."),
                SamplePost("A bakery has opened", .street, likes: 1, place: square),
                SamplePost("Evening at the harbour", .harbour, likes: 3),
                SamplePost("The verge is clean again", .verge(nil), likes: 2, reply: "Thanks to all who helped."),
            ])
    }

    static let campaign = SampleScript(
        preset: "campaign", name: "Light on the water",
        summary: "A photo contest that is still open. Vote for an entry, and watch the leaderboard."
    ) { builder in
        let season = CommunityEdit(opensOn: .set(builder.date(inDays: -14)), closesOn: .set(builder.date(inDays: 60)))
        let manager = try await builder.actAs(.manager)
        _ = try await Projects(store: builder.store, longWrites: LongWrites(store: builder.store, towns: builder.towns))
            .edit(builder.slug, ProjectEdit(community: season), as: manager)
        let entries = [
            ("Last boats home", 2), ("Before the wind", 4), ("Violet hour", 1), ("Three sails", 3), ("Low sun", 0),
            ("Slack water", 2), ("First light", 1), ("The long way round", 0),
        ]
        try await builder.publish(from: 300, entries.map { SamplePost($0, .harbour, likes: $1) })
    }
}

private struct SamplePost {
    let title: String
    let subject: SamplePicture.Subject
    let likes: Int
    let reply: String?
    let place: Place.ID?

    init(_ title: String, _ subject: SamplePicture.Subject, likes: Int, reply: String? = nil, place: Place.ID? = nil) {
        (self.title, self.subject, self.likes, self.reply, self.place) = (title, subject, likes, reply, place)
    }
}

extension SampleBuilder {
    /// Publishes one post a day, the last of them yesterday.
    ///
    /// - Parameter firstPlace: The first random seed. Each script uses its own, so that their pictures differ.
    fileprivate func publish(from firstPlace: Int, _ posts: [SamplePost]) async throws {
        let people: [SampleUser] = [.photographer, .neighbour, .resident, .visitor, .manager]
        var random = SampleRandom(seed: firstPlace)
        for (index, post) in posts.enumerated() {
            setClock(toDaysAgo: posts.count - index)
            let (author, reach) = (people[index % 4], post.place == nil ? 900.0 : 30)
            let others = people.filter { $0 != author }
            let id = try await report(
                SamplePicture(subject: post.subject, place: firstPlace + index),
                at: street(
                    along: random.number(in: -reach...reach),
                    across: random.number(in: -min(reach, 130)...min(reach, 130))), by: author,
                ReportDraft(title: post.title, place: post.place, licence: index.isMultiple(of: 2) ? .attribution : nil)
            )
            for voter in others.prefix(post.likes) {
                let caller = try await actAs(voter)
                _ = try await Votes(store: store).cast(Vote(value: 1), on: id, in: slug, as: caller)
            }
            guard let reply = post.reply else { continue }
            let caller = try await actAs(others[0])
            _ = try await Comments(store: store)
                .add(CommentDraft(text: reply), id: ReportComment.ID(), to: id, in: slug, as: caller)
        }
    }
}
