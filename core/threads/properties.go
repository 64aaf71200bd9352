package threads

import (
	"maps"
	"slices"
	"strings"
)

// These are the keys of the properties that bear on scheduling, or that the Spark UI shows.
const (
	PoolKey        = "spark.scheduler.pool"
	GroupKey       = "spark.jobGroup.id"
	DescriptionKey = "spark.job.description"
	TagsKey        = "spark.job.tags"
)

// Properties are Spark's local properties. Each thread has its own, and a job takes those of the thread
// that submits it. They are never changed in place, so they can be shared.
type Properties map[string]string

// With returns the properties with one of them set.
func (p Properties) With(key, value string) Properties {
	changed := Properties{}
	maps.Copy(changed, p)
	changed[key] = value
	return changed
}

// Without returns the properties less some of them.
func (p Properties) Without(keys ...string) Properties {
	changed := maps.Clone(p)
	maps.DeleteFunc(changed, func(key, _ string) bool { return slices.Contains(keys, key) })
	return changed
}

// Tags returns the job tags.
func (p Properties) Tags() []string {
	return strings.FieldsFunc(p[TagsKey], func(r rune) bool { return r == ',' })
}
