import org.apache.spark.HashPartitioner
import org.apache.spark.storage.StorageLevel
import org.apache.spark.storage.StorageLevel._
for (level <- Seq(NONE, DISK_ONLY, DISK_ONLY_2, DISK_ONLY_3, MEMORY_ONLY, MEMORY_ONLY_2, MEMORY_ONLY_SER, MEMORY_ONLY_SER_2, MEMORY_AND_DISK, MEMORY_AND_DISK_2, MEMORY_AND_DISK_SER, MEMORY_AND_DISK_SER_2, OFF_HEAP))
  println(s"$level / ${level.description} / ${level.useDisk} ${level.useMemory} ${level.useOffHeap} ${level.deserialized} ${level.replication}")
val a = sc.parallelize(1 to 8, 2)
println(s"${a.getStorageLevel} ${a.getStorageLevel == StorageLevel.NONE} ${a.name} ${a.id} ${a.partitioner} ${a.isCheckpointed} ${a.getCheckpointFile}")
println(a.setName("eight").cache().getStorageLevel + " " + a.name)
println(a.localCheckpoint().getStorageLevel)
println(a.map(_ + 1).localCheckpoint().getStorageLevel)
println(a.map(_ + 1).persist(MEMORY_ONLY_SER_2).localCheckpoint().getStorageLevel)
println(a.map(_ + 1).localCheckpoint().persist(DISK_ONLY).getStorageLevel)
println(a.map(_ + 1).persist(StorageLevel(true, true, false, 2)).getStorageLevel == MEMORY_AND_DISK_SER_2)
println(a.map(_ + 1).persist(StorageLevel.fromString("DISK_ONLY")).getStorageLevel)
val placed = a.keyBy(_ % 3).partitionBy(new HashPartitioner(12))
println(s"${placed.partitioner} ${placed.partitioner.get.hashCode} ${placed.partitioner == Some(new HashPartitioner(12))}")
println(placed.partitions.map(_.index).mkString(" ") + " " + placed.preferredLocations(placed.partitions(0)))
println(s"${sc.isStopped} ${sc.defaultParallelism} ${sc.getCheckpointDir}")
