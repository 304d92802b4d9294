/// One ward's figures for one month.
public struct WardMonth: Codable, Hashable, Sendable {
    /// Nil for reports in no ward.
    @Nullable public var ward: String?
    /// Such as `2026-09`.
    public var month: String
    /// The reports that were made in the month.
    public var reported: Int
    /// The clean-ups that were done in the month, whenever they were reported.
    public var cleaned: Int

    package init(ward: String?, month: String, reported: Int, cleaned: Int) {
        self.ward = ward
        self.month = month
        self.reported = reported
        self.cleaned = cleaned
    }
}

extension API {
    public static let wardMonths = Endpoint<NoBody, Page<WardMonth>>(
        "listWardMonths", .get, "\(prefix: dashboard.path)/wards", query: filters,
        "Reports and clean-ups by ward and month. For members.")

    public static let exportWardMonths = Endpoint<NoBody, FileBytes>(
        "exportWardMonths", .get, "\(prefix: wardMonths.path)/export",
        query: filters + [Parameter.exportFormat, Parameter.semicolons], "The same as csv or xlsx. For members.")
}
