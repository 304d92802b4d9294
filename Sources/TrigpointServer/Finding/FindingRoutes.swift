extension Routes {
    mutating func addFindingRoutes(_ features: Features) {}
}
