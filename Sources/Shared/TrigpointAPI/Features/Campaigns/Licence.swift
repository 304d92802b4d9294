public enum LicenceVocabulary {}

/// The terms on which others may use a post's photos.
public typealias Licence = Keyword<LicenceVocabulary>

extension Licence {
    public static let reserved: Self = "all-rights-reserved"
    public static let attribution: Self = "CC-BY-4.0"
    public static let shareAlike: Self = "CC-BY-SA-4.0"
    public static let publicDomain: Self = "CC0-1.0"
}
