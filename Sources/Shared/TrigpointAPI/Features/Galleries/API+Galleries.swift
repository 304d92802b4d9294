extension API {
    private static let galleriesPath: PathTemplate = "\(prefix: projectPath)/galleries"
    private static let galleryPath: PathTemplate = "\(prefix: galleriesPath)/\(.gallery)"

    public static let galleries = Endpoint<NoBody, Page<ClientGallery>>(
        "listGalleries", .get, galleriesPath, query: [Parameter.siteJob] + paging,
        "Clients' galleries, newest first. For reviewers.")
    public static let createGallery = Endpoint<GalleryDraft, ClientGallery>(
        "createGallery", .post, galleriesPath, statuses: [201, 200],
        "Makes a secret link to the approved reports that match a filter. For reviewers.")
    public static let editGallery = Endpoint<GalleryEdit, ClientGallery>(
        "editGallery", .patch, galleryPath, "Changes what a gallery shows, or until when. For reviewers.")
    public static let revokeGallery = Endpoint<NoBody, NoBody>(
        "revokeGallery", .delete, galleryPath, "Ends a gallery. Its link stops working at once. For reviewers.")
}

extension Parameter<ClientGallery.ID> {
    public static let gallery = Self("gallery", "The gallery's id.")
}

extension Event.Action {
    public static let galleryCreated: Self = "gallery.created"
    public static let galleryEdited: Self = "gallery.edited"
    public static let galleryRevoked: Self = "gallery.revoked"
}
