import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices

struct ChasingTests {
    private func change(
        _ action: TaskBatch.Action, _ tasks: [FieldTask], at site: Site, due: String = "", to assignee: String? = nil
    ) async throws -> TestClient.Reply {
        let batch = TaskBatch(
            action: action, tasks: tasks.map { .init(id: $0.id, version: $0.version) }, due: CalendarDate(due),
            assignee: assignee)
        return try await site.owner.send(API.changeTasks, batch, Argument(.project, "fields"))
    }

    private func news(for client: TestClient) async throws -> [String] {
        try await client.get(API.inbox.path.pattern).decoded(as: Inbox.self).items.map(\.text)
    }

    @Test func tickedTasksAreChangedAllOrNone() async throws {
        try await Site.with { site in
            let (ann, _) = try await (
                site.addMember(.contributor, named: "ann"), site.addMember(.contributor, named: "bob")
            )
            var tasks: [FieldTask] = []
            for name in ["A", "B", "C"] {
                tasks.append(try await site.owner.assign(to: "ann") { ($0.name, $0.minPhotos) = (name, 0) })
            }
            let answered: FieldTask = try await ann.postStep(TaskStepDraft(step: "provide"), on: tasks[2]).decoded()
            let (open, before) = (Array(tasks[..<2]), try await site.owner.tasks().map(\.version))
            for action in [TaskBatch.Action.extend, .reassign, .withdraw, .remind] {
                let refusal = try await change(action, tasks, at: site, due: "2099-01-01", to: "bob")
                #expect(refusal.problem?.detail.hasPrefix("No task was changed, because of “C”.") == true, "\(action)")
            }
            #expect(try await change(.accept, [tasks[2]], at: site).problem?.code == .editConflict)
            #expect(try await change(.extend, open, at: site, due: "2001-01-01").problem?.field == "due")
            #expect(try await site.owner.tasks().map(\.version) == before)

            _ = try await (change(.extend, open, at: site, due: "2099-01-01"), change(.remind, [tasks[0]], at: site))
            #expect(
                try await news(for: ann).prefix(2) == [
                    "The task “A” still waits for your answer.", "owner changed the due date of the task “B”.",
                ])
            _ = try await (
                change(.reassign, open, at: site, to: "bob"), change(.withdraw, [tasks[0]], at: site),
                change(.accept, [answered], at: site)
            )
            #expect(
                try await site.owner.tasks().map { "\($0.state) \($0.assignee.name) \($0.due?.year ?? 0)" } == [
                    "accepted ann 0", "new bob 2099", "withdrawn bob 2099",
                ])
        }
    }

    @Test func anUnansweredTaskIsRemindedOfOnceBeforeAndOnceAfterItsDueDate() async throws {
        try await Site.with { site in
            let farmer = try await site.addMember(.contributor)
            site.server.advanceClock(by: .hours(24 - LocalTime(site.store.clock(), at: .utc).hour + 12))
            func day(_ offset: Int) -> CalendarDate { LocalTime(site.store.clock() + .days(offset), at: .utc).date }
            let task = try await site.owner.assign(to: "contributor") { $0.due = day(5) }
            _ = try await site.owner.assign(to: "contributor") { ($0.name, $0.due) = ("Long ago", day(-30)) }
            let done = try await site.owner.assign(to: "contributor") {
                ($0.name, $0.due, $0.minPhotos) = ("Done", day(5), 0)
            }
            try await farmer.postStep(TaskStepDraft(step: "provide"), on: done)
            func reminders(overDays count: Int) async throws -> [String] {
                var sent: [String] = []
                for number in 1...count {
                    let before = try await news(for: farmer).count
                    site.server.advanceClock(by: .days(1))
                    for _ in 0..<2 { try await site.services.reminders.sendDue() }
                    sent += try await news(for: farmer).dropLast(before).map { "\(number): \($0)" }
                }
                return sent
            }
            #expect(
                try await reminders(overDays: 8) == [
                    "2: The task “Mown?” still waits for your answer.", "6: The task “Mown?” is overdue.",
                ])
            _ = try await change(.extend, [task], at: site, due: day(4).description)
            #expect(try await reminders(overDays: 2) == ["1: The task “Mown?” still waits for your answer."])
        }
    }

    @Test func aTaskCanDemandPhotosFromTheShutter() async throws {
        try await Site.with { site in
            let phone = try await Phone(at: site)
            let task = try await site.owner.assign(to: "contributor") { $0.isShutterOnly = true }
            let picture = try photo(1)
            let unsigned = SignedCapture(record: try phone.sign(picture).record)
            for report in try await [
                phone.user.submit(), phone.send(picture, phone.sign(picture) { $0.method = .picked }),
                phone.send(picture, unsigned),
            ] {
                #expect(
                    try await phone.user.postStep(TaskStepDraft(step: "provide", reports: [report.id]), on: task)
                        .problem?.reason == "shutter_only")
            }
            let taken = try await phone.send(picture, phone.sign(picture))
            #expect(
                try await phone.user.postStep(TaskStepDraft(step: "provide", reports: [taken.id]), on: task).status
                    == 200)
        }
    }
}
