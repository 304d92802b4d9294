/// The sizes in which a photo is served, beside its original.
package enum PictureSize: String, CaseIterable {
    case preview, thumbnail
    /// Made only when it is asked for.
    case card
}
