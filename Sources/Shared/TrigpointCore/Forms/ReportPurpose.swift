/// What a report is sent for, which decides whether it needs its project's title and form.
package enum ReportPurpose: Sendable {
    case filing
    /// The form asks about litter, and there is none left.
    case afterPhotos
    /// From an app that knows no forms or titles.
    case barePhoto

    package init(isAfterAnother: Bool) { self = isAfterAnother ? .afterPhotos : .filing }

    package var isHeldToForm: Bool { self == .filing }
}
