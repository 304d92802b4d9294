import Database
import TestRandom
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointStore

struct LeaderboardTests {
    @Test func peoplesSumsEqualThoseOfTheirPostsAfterRandomChanges() async throws {
        try await Site.with(over: .inProcess, preset: "campaign") { site in
            var random = SeededRandom(seed: 4)
            var (people, posts) = ([TestClient](), [Report]())
            for name in ["ana", "ben", "cho", "dee"] {
                people.append(try await site.addMember(.contributor, named: name))
            }
            for number in 0..<8 { posts.append(try await people[number % 4].publish("Post \(number)")) }
            try await site.store.write { db, _ in try db.run("UPDATE reports SET awaits_release = 1 WHERE key % 3 = 0")
            }

            var listed = 0
            for round in 0..<120 {
                let post = random.pick(posts)
                switch random.integer(in: 0...9) {
                case 0: try await site.owner.call("DELETE", post.path)
                case 1, 2: try await site.owner.call("POST", post.path + "/restore")
                case 3:
                    try await site.owner.call(
                        "POST", post.path + "/ruling", #"{"action":"\#(random.pick(["remove", "restore"]))"}"#)
                default: try await random.pick(people).vote(random.pick([1, 1, 1, -1]), on: post)
                }
                guard round % 10 == 9 else { continue }

                for reader in [site.owner, site.server.stranger] {
                    var sums: [String: [Int]] = [:]
                    for post in try await reader.allReports() where post.withheld == nil {
                        guard let name = post.author?.name,
                            let votes = post.reactions.map({ $0.upVotes - $0.downVotes }), votes > 0
                        else { continue }
                        sums[name] = [votes + (sums[name]?[0] ?? 0), 1 + (sums[name]?[1] ?? 0)]
                    }
                    let board: Leaderboard = try await reader.get("\(project)/leaderboard").decoded()
                    let wanted = sums.sorted { ($1.value[0], $0.key) < ($0.value[0], $1.key) }
                    #expect(board.people.map(\.person.name) == wanted.map(\.key))
                    #expect(board.people.map { [$0.netVotes, $0.postCount] } == wanted.map(\.value))
                    listed += wanted.count
                }
            }
            #expect(listed > 20)
        }
    }
}
