import Testing
import TrigpointCore

struct TaskStateTests {
    @Test func onlyAnAnswerIsDecidedAndADecisionCanOnlyBeReopened() {
        #expect(TaskState.allCases.filter(\.isEditable) == [.new, .open, .returned])
        for step in [TaskState.Step.accept, .decline, .return] {
            #expect(TaskState.allCases.filter { $0.after(step) != nil } == [.provided])
        }
        for state in [TaskState.accepted, .declined, .withdrawn] {
            let steps = TaskState.Step.allCases.filter { state.after($0) != nil }
            #expect(steps == (state == .withdrawn ? [] : [.reopen]))
        }
    }
}
