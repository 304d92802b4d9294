/// How far the faces and the writing in a photo have been hidden.
public typealias Hiding = Keyword<PublicCopy>

extension Hiding {
    /// The photo has not been checked yet, and outsiders get it blurred.
    public static let waiting: Self = "waiting"
    /// What was found is blacked out, and the photo needs no release.
    public static let automatic: Self = "automatic"
    /// A person decides what is blacked out. The photo is shown when its report is.
    public static let manual: Self = "manual"
}
