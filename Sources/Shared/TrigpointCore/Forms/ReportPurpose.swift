/// What a report is sent for, which decides whether it needs its project's title and form.
package enum ReportPurpose: Sendable {
    case ordinary
    /// The photos after a clean-up. They skip the form, which asks about litter that is now gone.
    case afterPhotos
    /// A photo from an app that has no forms or titles.
    case barePhoto

    package init(isAfterAnother: Bool) { self = isAfterAnother ? .afterPhotos : .ordinary }

    package var requiresForm: Bool { self == .ordinary }
}
