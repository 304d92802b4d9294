/// The sizes in which a photo is served, beside its original.
package enum PictureSize: String, CaseIterable {
    case preview, thumbnail
    /// This size is generated on demand.
    case card
}
