import TestServer
import Testing
import TrigpointAPI

struct TaskTests {
    @Test func anAnswerIsAtomicIdempotentAndHeldAsEvidence() async throws {
        try await Site.with { site in
            let (farmer, officer) = try await (site.addMember(.contributor), site.addMember(.reviewer))
            let task = try await officer.assign(to: "contributor") { $0.minPhotos = 2 }
            let (first, second) = try await (farmer.submit(), farmer.submit())
            for reports in [[first.id], [first.id, Report.ID()], [first.id, try await officer.submit().id]] {
                let reply = try await farmer.postStep(TaskStepDraft(step: "provide", reports: reports), on: task)
                #expect(reply.outcome == "422 invalid_field reports")
            }
            #expect(try await farmer.tasks().map { "\($0.state) \($0.photoCount)" } == ["new 0"])

            let answer = TaskStepDraft(id: .init(), step: "provide", text: "Done", reports: [first.id, second.id])
            #expect(
                try await concurrently(3) { try await farmer.postStep(answer, on: task).outcome } == [
                    "200", "200", "200",
                ])
            #expect(try await farmer.call("PATCH", first.path, #"{"title":"x"}"#).outcome == "409 held_by_task")
            #expect(try await officer.get("\(project)/work-list").decoded(as: WorkList.self).count == 1)

            #expect(
                try await officer.postStep(TaskStepDraft(step: "return"), on: task).outcome == "422 invalid_field text")
            #expect(
                try await officer.postStep(TaskStepDraft(step: "accept", version: 1), on: task).outcome
                    == "409 edit_conflict")
            try await officer.postStep(TaskStepDraft(step: "return", text: "Too far"), on: task)
            let repeated: FieldTask = try await farmer.postStep(answer, on: task).decoded()
            #expect((repeated.state, repeated.reason, repeated.note) == (.returned, "Too far", "Done"))
            #expect(try await farmer.call("PATCH", first.path, #"{"title":"x"}"#).outcome == "200")
            for user in [farmer, officer] {
                #expect(try await user.call("DELETE", first.path).outcome == "409 held_by_task")
            }
            for (user, mayDelete) in [(farmer, false), (officer, false), (site.owner, true)] {
                let fetched: Project = try await user.get(project).decoded()
                #expect(fetched.can?.contains(.deleteTaskReports) == mayDelete)
            }

            try await farmer.postStep(TaskStepDraft(step: "provide"), on: task)
            try await officer.postStep(TaskStepDraft(step: "accept"), on: task)
            #expect(try await farmer.reports("task=\(task.id)").map(\.status) == ["accepted", "accepted"])
            #expect(
                try await farmer.postStep(TaskStepDraft(step: "provide"), on: task).outcome == "409 wrong_task_state")
            let steps = try await farmer.items(TaskStep.self, at: "\(project)/tasks/\(task.id)/steps")
            #expect(steps.map(\.step) == ["accept", "provide", "return", "provide"])
            #expect(try await site.owner.call("DELETE", first.path).outcome == "204")
        }
    }

    @Test func assigneesSeeOnlyTheirOwnAlsoAfterAReassignment() async throws {
        try await Site.with { site in
            let (one, other) = try await (
                site.addMember(.contributor, named: "one"), site.addMember(.contributor, named: "other")
            )
            let (task, report, path) = try await (
                site.owner.assign(to: "one"), one.submitTitled("Gate"), one.addPath().decoded(as: WalkedPath.self)
            )
            try await one.postStep(
                TaskStepDraft(step: "provide", text: "Mine", reports: [report.id], paths: [path.id]), on: task)
            #expect(try await other.tasks() == [])
            try await site.owner.postStep(TaskStepDraft(step: "return", text: "No"), on: task)
            try await site.owner.call("PATCH", "\(project)/tasks/\(task.id)", #"{"assignee":"OTHER"}"#)

            #expect(
                try await other.tasks().map { "\($0.state) \($0.photoCount) \($0.paths) \($0.note)" } == ["new 0 [] "])
            try await other.expectSearchResults(["": [], "q=gate": [], "task=\(task.id)": []])
            for address in [report.path, report.photos[0].thumbnailURL, "\(project)/paths/\(path.id)"] {
                #expect(try await [one.get(address).status, other.get(address).status] == [200, 404])
            }
            #expect(try await other.postStep(TaskStepDraft(step: "provide"), on: task).status == 422)
            #expect(try await one.postStep(TaskStepDraft(step: "provide"), on: task).status == 404)
            #expect(
                try await other.items(TaskStep.self, at: "\(project)/tasks/\(task.id)/steps").map(\.step) == [
                    "reassign"
                ])
        }
    }

    @Test func tasksComeFromAreasAndFromAFileOnlyOnce() async throws {
        try await Site.with { site in
            let areas: [Area] = try await [site.owner.addArea("Béta").decoded(), site.owner.addArea("Alpha").decoded()]
            let batch = AreaTasksDraft(
                task: TaskDraft(id: .init(), name: "Mown", assignee: "owner"), areas: areas.map(\.id))
            let file = """
                Season 2026;;
                Task name;Assignee;Due date;Parcel;LAT;Lon;Min. photos
                Ditch;owner@example.org;31.12.2026;beta;;;2
                Gate; Owner ;;;52,125;4,5;
                Gate; Owner ;;;52,125;4,5;
                """
            for known in [0, 1] {
                let outcomes: [ImportOutcome] = try await [
                    site.owner.send(API.createAreaTasks, batch, Argument(.project, "fields")).decoded(),
                    site.owner.postImport(file, as: "task").decoded(),
                ]
                #expect(outcomes.map(\.known) == [2 * known, 3 * known])
            }
            let tasks = try await site.owner.tasks()
            #expect(tasks.map(\.name) == ["Ditch", "Gate", "Gate", "Mown: Béta", "Mown: Alpha"])
            #expect((tasks[0].due?.day, tasks[0].area?.id, tasks[0].minPhotos) == (31, areas[0].id, 2))
            #expect(tasks[1].point?.coordinates == [4.5, 52.125])

            let bad = try await site.owner.postImport(
                "name,assignee,due\nA,owner,\nB,nobody,\nC,owner,31/02/2027", as: "task")
            #expect(
                bad.problem?.detail.split(separator: "\n").map { $0.prefix(16) } == [
                    "No task was made", "Line 3: assignee", "Line 4: due “31/",
                ])
            #expect(try await site.count("tasks") == 5)
            #expect(
                try await site.owner.call("DELETE", "\(project)/areas/\(areas[0].id)").outcome == "409 held_by_task")
        }
    }

    @Test func aProjectWithoutTasksSaysSo() async throws {
        try await Site.with(preset: "nearby") { site in
            let draft = #"{"name":"A","assignee":"owner"}"#
            #expect(try await site.owner.call("POST", "\(project)/tasks", draft).outcome == "409 feature_off")
            #expect(
                try await site.owner.call("PATCH", project, #"{"features":{"taks":true}}"#).outcome
                    == "422 invalid_field features")
            try await site.owner.call("PATCH", project, #"{"features":{"tasks":true}}"#)
            #expect(try await site.owner.call("POST", "\(project)/tasks", draft).outcome == "201")
        }
    }
}
