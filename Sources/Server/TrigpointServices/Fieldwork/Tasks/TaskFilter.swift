import TrigpointAPI

package struct TaskFilter: Sendable {
    package var state: TaskState?
    /// A user name.
    package var assignee: String?
    package var area: Area.ID?
    package var search: String?
    package var concern: TaskConcern?
    package var order: TaskOrder?

    package init(
        state: TaskState? = nil, assignee: String? = nil, area: Area.ID? = nil, search: String? = nil,
        concern: TaskConcern? = nil, order: TaskOrder? = nil
    ) {
        (self.state, self.assignee, self.area) = (state, assignee, area)
        (self.search, self.concern, self.order) = (search, concern, order)
    }

    /// The order that was asked for, or else the most urgent first.
    package var effectiveOrder: TaskOrder {
        order ?? (concern == .overdue ? .due : concern == .findings ? .finding : .newest)
    }

    package var arguments: [Argument] {
        [
            Argument(.taskState, state), Argument(.assignee, assignee), Argument(.area, area),
            Argument(.taskSearch, search),
            Argument(.taskConcern, concern), Argument(.taskOrder, order),
        ]
    }
}

/// The totals of a list of tasks, whatever their state or concern.
package struct TaskCounts: Sendable {
    /// A count that takes a search stops at this number.
    package static let limit = 1000

    package var states: [TaskState: Int] = [:]
    package var concerns: [TaskConcern: Int] = [:]
}
