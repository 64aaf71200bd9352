from pyspark import StorageLevel, TaskContext

levels = [StorageLevel.NONE, StorageLevel.DISK_ONLY, StorageLevel.DISK_ONLY_3, StorageLevel.MEMORY_ONLY, StorageLevel.MEMORY_ONLY_2,
          StorageLevel.MEMORY_AND_DISK, StorageLevel.MEMORY_AND_DISK_2, StorageLevel.MEMORY_AND_DISK_DESER, StorageLevel.OFF_HEAP]
print(levels)
for level in levels:
    print(level, level.useDisk, level.useMemory, level.useOffHeap, level.deserialized, level.replication)
a = sc.parallelize([1, 2, 3, 4], 2)
print(a.getStorageLevel(), a.name(), a.id(), a.partitioner, a.is_cached, a.is_checkpointed, a.isLocallyCheckpointed(), a.getCheckpointFile())
print(a.cache().getStorageLevel(), a.getStorageLevel() == StorageLevel.MEMORY_ONLY, a.setName("four").name())
a.localCheckpoint()
print(a.getStorageLevel(), a.count(), a.isLocallyCheckpointed(), a.isCheckpointed(), a.is_checkpointed)
b = a.map(str)
b.localCheckpoint()
print(b.getStorageLevel(), a.map(str).persist(StorageLevel(True, False, False, False, 2)).getStorageLevel())
try:
    a.persist(StorageLevel.MEMORY_ONLY_SER)
except AttributeError as error:
    print(error)

def seen(n):
    task = TaskContext.get()
    return n, task.partitionId(), task.stageId(), task.attemptNumber(), task.cpus()

print(a.map(seen).collect(), TaskContext.get())
print(sc.defaultParallelism, sc.getCheckpointDir())
print(sc.runJob(a, lambda rows: [sum(rows)], [0, 0, 1]))
