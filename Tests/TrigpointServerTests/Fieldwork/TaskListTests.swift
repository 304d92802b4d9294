import Foundation
import TestRandom
import TestServer
import Testing
import TrigpointAPI
import TrigpointCommon

@testable import TrigpointServices

struct TaskListTests {
    private func all(_ query: String, for client: TestClient, limit: Int) async throws -> [FieldTask] {
        var (tasks, cursor) = ([FieldTask](), "" as String?)
        while let next = cursor?.addingPercentEncoding(withAllowedCharacters: .alphanumerics) {
            let page: Page<FieldTask> = try await client.get("\(project)/tasks?\(query)&limit=\(limit)&cursor=\(next)")
                .decoded()
            (tasks, cursor) = (tasks + page.items, page.nextCursor)
        }
        return tasks
    }

    @Test func everyFilterAndOrderEqualsABruteForceList() async throws {
        try await Site.with { site in
            var random = SeededRandom(seed: 22)
            let people = ["Zoë Aal", "Émile Roux", "anna Smit"]
            _ = try await site.owner.postImport("name\n" + people.joined(separator: "\n"), as: "member")
            for name in ["North 7", "Back lane"] { _ = try await site.owner.addArea(name) }
            let rows = (0..<200).map { number in
                let due = random.pick(
                    Array(repeating: "2020-01-0\(random.pick([1, 2, 3]))", count: 18) + ["2099-01-01", ""])
                return "Mown,\(random.pick(people)),\(due),\(random.pick(["North 7", "Back lane", ""])),C-\(number)"
            }
            #expect(
                try await site.owner.postImport(
                    (["name,assignee,due,area,claim"] + rows).joined(separator: "\n"), as: "task"
                ).status == 200)
            try await site.store.write { db, _ in
                try db.run("UPDATE tasks SET state = 'provided' WHERE key % 20 = 0")
                try db.run(
                    "UPDATE tasks SET finding_rank = CASE key % 10 WHEN 1 THEN '4 good' WHEN 2 THEN '1 bad' ELSE '2 doubtful' END"
                )
            }
            let (access, tasks) = try await site.store.read { db in
                let access = try #require(try db.projects.systemAccessToAll(where: "TRUE").first)
                return (access, try db.tasks.list(where: "TRUE", in: access, limit: 2000, isBrief: true))
            }
            let filters: [(TaskFilter, (FieldTask) -> Bool)] = [
                (TaskFilter(), { _ in true }), (TaskFilter(state: .provided), { $0.state == .provided }),
                (TaskFilter(concern: .unanswered), { $0.state == .new }),
                (TaskFilter(concern: .overdue), { $0.state == .new && $0.due?.year == 2020 }),
                (TaskFilter(concern: .findings), { $0.worstFinding?.outcome != .good }),
                (TaskFilter(search: "MOW"), { _ in true }), (TaskFilter(search: "?"), { _ in false }),
                (
                    TaskFilter(search: "emile lane"),
                    { $0.assignee.realName == "Émile Roux" && $0.area?.name == "Back lane" }
                ),
                (
                    TaskFilter(search: "c-12", concern: .unanswered),
                    { $0.state == .new && $0.attributes?["claim"]?.hasPrefix("C-12") == true }
                ),
            ]
            let orders: [TaskOrder: (FieldTask) -> String] = [
                .newest: { _ in "" }, .due: { $0.due?.description ?? "z" }, .parcel: { $0.area?.name ?? "" },
                .person: { $0.assignee.shownName.searchKey }, .finding: { $0.worstFinding?.outcome.description ?? "" },
            ]
            for (filter, matches) in filters {
                // With none counting as few, an index is walked. Otherwise the candidates are sorted.
                for (order, value) in orders {
                    for few in [0, 1000] {
                        let found = try await site.store.read { db in
                            var (sorted, keys, cursor) = (filter, [Int64](), "" as String?)
                            sorted.order = order
                            while let next = cursor {
                                let page = try PageRequest(limit: 30, cursor: next.nonEmpty)
                                let entries = try TaskListing(sorted, in: access, db, at: .now, few: few).entries(page)
                                (keys, cursor) = (
                                    keys + entries.prefix(30).map(\.key.number),
                                    page.trimToPage(entries, cursor: \.cursor).nextCursor
                                )
                            }
                            return keys
                        }
                        let expected = tasks.filter { matches($0.task) }.map { (value($0.task), -$0.key.number) }
                            .sorted(
                                by: <
                            ).map { -$1 }
                        #expect(found == expected, "\(filter) by \(order)")
                    }
                }
            }
            let listed = try await all("state=provided&sort=person", for: site.owner, limit: 3).map(
                \.assignee.shownName)
            #expect(listed.count == 10 && listed == listed.sorted { $0.searchKey < $1.searchKey })
        }
    }

    @Test func otherColumnsAreKeptSearchedAndExportedButHiddenFromTheAssignee() async throws {
        try await Site.with { site in
            let (farmer, area) = try await (site.addMember(.contributor), site.owner.addArea().decoded(as: Area.self))
            _ = try await site.owner.postImport("user,reference\ncontributor,F-1", as: "member")
            func run(_ values: String) async throws -> ImportOutcome {
                try await site.owner.postImport(
                    "ref,task,Farmer,parcel,photos,Claim no.,Risk\nT1,Mown,F-1,Meadow,0,\(values)", as: "task"
                ).decoded()
            }
            #expect(try await run("77,high").keptColumns == ["Claim no.", "Risk"])
            let task = try #require(await farmer.tasks().first)
            #expect(task.reference == "T1" && task.attributes == nil && task.assigneeReference == nil)
            for query in ["q=high", "only=findings", "sort=finding"] {
                #expect(try await farmer.get("\(project)/tasks?\(query)").status == 403)
            }

            try await farmer.postStep(TaskStepDraft(step: "provide"), on: task)
            #expect(try await (run("78,").changed, run("78,").known) == (1, 1))
            try await site.owner.postStep(TaskStepDraft(step: "accept"), on: task)
            #expect(
                try await run("79,").warnings == ["Line 2: the task has been answered or closed, so it stays as it is."]
            )
            #expect(try await site.owner.tasks().map(\.attributes) == [["Claim no.": "78"]])
            let second: ImportOutcome = try await site.owner.postImport(
                "task,assignee,parcel\nMown,owner,Meadow", as: "task", "dry_run=true"
            ).decoded()
            #expect(second.warnings?.first?.contains("a second task of that name on that parcel") == true)
            try await site.owner.call("PATCH", "\(project)/areas/\(area.id)", #"{"name":"Pasture"}"#)
            for (words, count) in [("78", 1), ("77", 0), ("pasture", 1), ("meadow", 0), ("f-1", 1), ("contrib", 1)] {
                #expect(try await all("q=\(words)", for: site.owner, limit: 9).count == count, "\(words)")
            }
            let lines = try await site.owner.get("\(project)/export?format=csv&layer=tasks").text.split(
                whereSeparator: \.isNewline)
            let row = Dictionary(
                zip(lines[0].split(separator: ","), lines[1].split(separator: ",", omittingEmptySubsequences: false))
            ) { $1 }
            #expect([row["reference"], row["assignee_reference"], row["task.Claim no."]] == ["T1", "F-1", "78"])

            let admin = try await site.server.addUser("admin", isAdmin: true)
            _ = try await site.services.accountErasure.delete(
                site.store.read { try $0.users.find(named: "contributor") }, includingRecords: true, by: nil)
            #expect(try await admin.tasks().map(\.attributes) == [nil])
            #expect(try await site.count("task_words WHERE word = '78'") == 0)
        }
    }
}
