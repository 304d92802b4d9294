/// Statistics of a project's reports, excluding duplicates and rejected ones.
public struct Dashboard: Codable, Hashable, Sendable {
    /// The reports that were made in the chosen days.
    public var count: Int
    /// How many of those are still open.
    public var openCount: Int
    /// The clean-ups that were done in the chosen days, whenever they were reported.
    public var cleanedCount: Int
    /// How many were imported with no date. They are in no period, and not in the median.
    public var undatedCount: Int
    @Nullable public var medianHoursToClean: Double?
    /// `day`, `week`, `month` or `year`.
    public var periodUnit: String
    /// The periods, oldest first and without gaps.
    public var periods: [DashboardPeriod]
    /// The key of the field that `kinds` is grouped by.
    @Nullable public var kindField: String?
    public var kinds: [DashboardShare]
    /// The counts per area of the project or, if it has no areas, per nearest town.
    public var areas: [DashboardShare]

    package init(
        count: Int, openCount: Int, cleanedCount: Int, undatedCount: Int, medianHoursToClean: Double?,
        periodUnit: String,
        periods: [DashboardPeriod], kindField: String?, kinds: [DashboardShare], areas: [DashboardShare]
    ) {
        self.count = count
        self.openCount = openCount
        self.cleanedCount = cleanedCount
        self.undatedCount = undatedCount
        self.medianHoursToClean = medianHoursToClean
        self.periodUnit = periodUnit
        self.periods = periods
        self.kindField = kindField
        self.kinds = kinds
        self.areas = areas
    }

    private enum CodingKeys: String, CodingKey {
        case count, periods, kinds, areas
        case openCount = "open_count"
        case cleanedCount = "cleaned_count"
        case undatedCount = "undated_count"
        case medianHoursToClean = "median_hours_to_clean"
        case periodUnit = "period_unit"
        case kindField = "kind_field"
    }
}

public struct DashboardPeriod: Codable, Hashable, Sendable {
    public var start: CalendarDate
    public var reported: Int
    public var cleaned: Int

    package init(start: CalendarDate, reported: Int, cleaned: Int) {
        self.start = start
        self.reported = reported
        self.cleaned = cleaned
    }
}

public struct DashboardShare: Codable, Hashable, Sendable {
    /// The group's name. Nil for the rest: reports with no value, and all groups beyond the twelve largest.
    @Nullable public var name: String?
    public var count: Int
    public var openCount: Int

    package init(name: String?, count: Int, openCount: Int) {
        self.name = name
        self.count = count
        self.openCount = openCount
    }

    private enum CodingKeys: String, CodingKey {
        case name, count
        case openCount = "open_count"
    }
}
