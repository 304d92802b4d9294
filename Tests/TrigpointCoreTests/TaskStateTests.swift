import Testing
import TrigpointCore

struct TaskStateTests {
    @Test func onlyAnAnswerIsDecidedAndADecisionIsFinal() {
        #expect(TaskState.allCases.filter(\.isEditable) == [.new, .open, .returned])
        for step in [TaskState.Step.accept, .decline, .return] {
            #expect(TaskState.allCases.filter { $0.after(step) != nil } == [.provided])
        }
        for state in [TaskState.accepted, .declined, .withdrawn] {
            #expect(TaskState.Step.allCases.compactMap(state.after) == [])
        }
    }
}
