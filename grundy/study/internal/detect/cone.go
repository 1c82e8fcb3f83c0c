package detect

import "github.com/sprague/sprague/grundy/internal/law"

// proposeCone proposes that the outcome changes only at the axes and at the
// sample's edges. A region is taken to win if any position in it does.
func proposeCone(s *Sample, b *budget) ([]law.Law, error) {
	cone := law.Cone{Edges: s.Edges}
	if len(s.Edges) == 0 || !cone.Fits() || !b.spend(len(s.Entries)) {
		return nil, nil
	}
	regions := cone.Regions()
	regionOf, err := regions.Compile()
	if err != nil {
		return nil, err
	}
	cone.Outcomes = make([]int64, len(regions))
	for position, outcome := range s.inGame() {
		region, err := regionOf.Eval(position...)
		if err != nil {
			return nil, err
		}
		cone.Outcomes[region] = max(cone.Outcomes[region], outcome)
	}
	return []law.Law{cone}, nil
}
