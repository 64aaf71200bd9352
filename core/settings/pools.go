package settings

import (
	"regexp"
	"strings"

	"github.com/stagewalk/stagewalk/core/cluster/placement"
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An allocation file has one flat shape, which spares the page an XML parser.
var (
	xmlComment   = regexp.MustCompile(`(?s)<!--.*?-->`)
	poolElement  = regexp.MustCompile(`(?s)<pool\s+name\s*=\s*["']([^"']*)["']\s*(?:/>|>(.*?)</pool>)`)
	poolProperty = regexp.MustCompile(`<(\w+)>([^<]*)<`)
)

// maxAllocationBytes is far more than the most pools that a cluster may have would need.
const maxAllocationBytes = 1 << 16

// readPools takes the pools from the allocation file, which Spark reads only for FAIR scheduling.
func (r *resolver) readPools(files data.Files) {
	if r.allocationFile == "" || r.Cluster.SchedulerMode != placement.Fair || files == nil {
		return
	}
	at, name := r.placeOf(allocationFile), data.CleanPath(r.allocationFile)
	if r.Cluster.Pools != nil {
		r.remark(at, vocab.Say("settings.overruled", vocab.Code(allocationFile), vocab.Code(r.allocationFile)))
		return
	}
	text, readable := readSmallFile(files, name)
	if !readable {
		r.remark(at, vocab.Say("settings.noPools", vocab.Code(name)))
		return
	}
	trial := r.Cluster
	trial.Pools = parsePools(text)
	if problem, impossible := trial.Problem(); impossible {
		r.remark(at, vocab.Say("settings.outOfRange", vocab.Code(allocationFile), problem))
		return
	}
	r.Cluster = trial
}

func readSmallFile(files data.Files, name string) (string, bool) {
	if entry, exists := files.Stat(name); !exists || entry.Folder || entry.Size > maxAllocationBytes {
		return "", false
	}
	text, err := files.Read(name)
	return text, err == nil
}

// parsePools leaves a property at its default if its value is bad, as Spark does.
func parsePools(text string) (pools []placement.Pool) {
	for _, element := range poolElement.FindAllStringSubmatch(xmlComment.ReplaceAllString(text, ""), -1) {
		pool := placement.Pool{Name: element[1]}
		for _, property := range poolProperty.FindAllStringSubmatch(element[2], -1) {
			n, _ := parseInt(property[2])
			switch mode, isMode := modes.parse(property[2]); strings.TrimSpace(property[1]) {
			case "weight":
				pool.Weight = n
			case "minShare":
				pool.MinShare = n
			case "schedulingMode":
				if isMode {
					pool.Mode = mode
				}
			}
		}
		pools = append(pools, pool)
	}
	return pools
}
