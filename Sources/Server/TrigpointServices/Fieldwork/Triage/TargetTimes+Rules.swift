import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointCore

extension TargetTimes {
    func validate() throws(Problem) {
        guard days?.isEmpty != false || field != nil else { throw .invalid("targets.field", .required) }
        _ = try field?.validFieldKey("targets.field")
        guard days?.count ?? 0 <= 100 else { throw .invalid("targets.days", "must name at most 100 kinds") }
        for (kind, count) in (days ?? [:]).map({ ("days.\($0)", $1) }) + [("other_days", otherDays ?? 1)] {
            _ = try kind.validLine("targets.days", maxLength: TextLimit.title)
            guard (1...3650).contains(count) else { throw .invalid("targets.\(kind)", .mustBe(from: 1, upTo: 3650)) }
        }
    }
}

extension ProjectAccess {
    /// Returns the target times, or nil if the user may not see them: a due date would tell a private kind.
    fileprivate var targets: TargetTimes? {
        guard grants(.viewer), let targets = project.settings.targets else { return nil }
        return targets.days?.isEmpty == false && isPrivate(field: targets.field ?? "") && !grants(.reviewer)
            ? nil : targets
    }

    /// Returns a condition for the open reports whose target time has passed.
    func isOverdue(at time: Timestamp, _ db: Connection) throws -> ReportCondition {
        guard let targets else { return .never }
        try requireCurrentStatuses()
        try db.search.requireIndexed(self)
        func isOlder(than days: Int) -> ReportCondition { .received(from: nil, to: time + .days(-days)) }
        func has(_ kinds: some Sequence<String>) -> ReportCondition {
            .oneOf(.text(field: targets.field ?? ""), kinds.map(\.searchKey.databaseValue))
        }
        let days = targets.days ?? [:]
        var late: [ReportCondition] = days.map { .all([isOlder(than: $1), has([$0])]) }
        if let other = targets.otherDays {
            late.append(.all([isOlder(than: other), days.isEmpty ? .always : .not(has(days.keys))]))
        }
        return .all([project.openReports, .flag(.dated), .any(late)])
    }
}

extension Report {
    /// A report with several kinds has the shortest of their times.
    mutating func setDueTime(in access: ProjectAccess) {
        guard let targets = access.targets, access.project.settings.isOpen(status), self.isUndated != true else {
            return
        }
        let kinds = fields[targets.field ?? ""]?.entries.map(\.searchKey) ?? []
        let days = targets.days?.filter { kinds.contains($0.key.searchKey) }.values.min() ?? targets.otherDays
        properties.dueAt = days.map { properties.createdAt + .days($0) }
    }
}
