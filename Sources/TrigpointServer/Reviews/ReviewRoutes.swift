extension Routes {
    mutating func addReviewRoutes(_ features: Features) {}
}
